// C++ cannot look a name up as it runs, so its driver is written out from the plans.
import { MISSING, type Plan, type Step, usesName } from '../../core/plan.ts';
import { closure, type Source } from '../entry/source.ts';
import { driverText } from './bundled.ts';
import { defines, definitionsIn } from './definitions.ts';

const SCOPE = /\b(class|struct|namespace)\s+(\w+)[^;{}()]{0,200}\{|[{}]/g;

/** A function as it must be called: a member of a class is called on a new object of that class. */
function calleeOf(name: string, sources: readonly Source[]): string {
  const source = sources.find((each) => defines(each, name)) as Source;
  const { index } = definitionsIn(source).find((definition) => definition.name === name) ?? {};
  const before = source.code.slice(0, index);
  const scopes: { keyword?: string; scope?: string }[] = [];
  for (const [mark, keyword, scope] of before.matchAll(SCOPE)) {
    if (mark === '}') scopes.pop();
    else scopes.push({ keyword, scope });
  }
  const qualifier = /(\w+)::$/.exec(before.slice(-100))?.[1];
  const path = [...scopes.flatMap(({ scope }) => scope ?? []), ...(qualifier ? [qualifier] : [])];
  const isMember = qualifier !== undefined || (scopes.length > 0 && scopes.at(-1)?.keyword !== 'namespace');
  const isType = /^(class|struct)\b/.test(source.code.slice(index));
  return isMember && !isType ? `(new ${path.join('::')}())->${name}` : [...path, name].join('::');
}

function expressionOf({ kind, text, operands }: Step, index: number, sources: readonly Source[]): string {
  const given = `plan.texts[${index}]`;
  const [owner, ...rest] = operands.map((operand) => `step${operand}`);
  const value = (expression: string): string => `tilejudge::valueOf([&]() -> decltype(auto) { return ${expression}; })`;
  switch (kind) {
    case 'tiles':
      return `tilejudge::Tiles(${given})`;
    case 'rows':
      return `tilejudge::Rows(${given})`;
    case 'text':
      return given;
    case 'number':
      return `std::stoi(${given})`;
    case 'constant':
      return text === 'null' ? 'nullptr' : text;
    case 'name':
      return text;
    case 'call':
      return value(`${calleeOf(text, sources)}(${[owner ?? [], rest].flat().join(', ')})`);
    case 'method':
      return value(`tilejudge::owner(${owner}).${text}(${rest.join(', ')})`);
    case 'field':
      return `tilejudge::owner(${owner}).${text}`;
  }
}

function statementsFor({ steps, results }: Plan, sources: readonly Source[]): string[] {
  const isDefined = ({ kind, text }: Step): boolean =>
    sources.some((source) =>
      kind === 'call' || kind === 'method' ? defines(source, text) : new RegExp(`\\b${text}\\b`).test(source.code),
    );
  const stepsFor = (last: number): number[] => closure([last], (index) => steps[index].operands).sort((a, b) => a - b);
  const missingFor = (last: number): Step | undefined =>
    stepsFor(last)
      .map((index) => steps[index])
      .find((step) => usesName(step) && !isDefined(step));
  const made = new Set<number>();
  return results.flatMap(({ name, choices }) => {
    const choice = choices.find((last) => !missingFor(last));
    if (choice === undefined) return `return tilejudge::record("${MISSING}", "${missingFor(choices[0])?.text}"), 0;`;
    const fresh = stepsFor(choice).filter((index) => !made.has(index) && made.add(index));
    return [
      ...fresh.map((index) => `auto &&step${index} = ${expressionOf(steps[index], index, sources)};`),
      `if (!tilejudge::record(${JSON.stringify(name)}, step${choice})) return 0;`,
    ];
  });
}

/** `included` is the path from the driver to the entry. `sources` are all of the program's. */
export function cppDriver(
  plans: readonly Plan[],
  prelude: string,
  included: string,
  sources: readonly Source[],
): string {
  const show = plans.find((plan) => plan.show)?.show;
  const lines = [
    prelude,
    ...(show ? [`#define TILEJUDGE_SHOW ${show}`] : []),
    driverText('driver.hpp'),
    '#define main tilejudge_unused_main',
    `#include "${included}"`,
    '#undef main',
    'signed main(signed count, char **) {',
    '  tilejudge::Plan plan;',
    '  if (count > 1 && !std::freopen("/dev/null", "w", stdout)) return 1;',
    ...plans.flatMap((plan) => [
      `  if (plan.id == R"plan(${plan.id})plan") {`,
      ...statementsFor(plan, sources).map((statement) => `    ${statement}`),
      '  }',
    ]),
    '}',
  ];
  return `${lines.join('\n')}\n`;
}
