// The calls of `call.function`, such as `Solver(Board({rows})).moves()`. They mean the same in every language.

import { InputError } from '../../core/errors.ts';
import type { Plan, Step } from '../../core/plan.ts';
import { quoted } from '../../core/wording.ts';
import type { Call } from './schema.ts';

const TOKEN = /\{[\w.]+\}|"[^"\t\n]*"|'[^'\t\n]*'|-?\d+|[A-Za-z_]\w*|\S/g;
const NAME = /^[A-Za-z_]\w*$/;
const CONSTANTS = new Map([
  ['null', 'null'],
  ['None', 'null'],
  ['true', 'true'],
  ['True', 'true'],
  ['false', 'false'],
  ['False', 'false'],
] as const);

/** What `call.function` gives is known by this name, among the results of `call.also`. */
export const ANSWER = 'answer';

/** Adds an expression's steps, and returns the index of its last. A step that is there already is shared. */
function addSteps(expression: string, steps: Step[]): number {
  const tokens: string[] = expression.match(TOKEN) ?? [];
  const fail = (wanted: string): never => {
    const found = tokens.length > 0 ? quoted(tokens[0]) : 'its end';
    throw new InputError(
      `${quoted(expression, 100)} has ${found} where ${wanted} should be. Write it like Solver({rows}).solve().`,
    );
  };
  const takes = (token: string): boolean => tokens[0] === token && tokens.shift() !== undefined;
  const add = (kind: Step['kind'], text: string, operands: number[] = []): number => {
    const step = { kind, text, operands };
    const known = steps.findIndex((other) => JSON.stringify(other) === JSON.stringify(step));
    return known < 0 ? steps.push(step) - 1 : known;
  };
  const readName = (): string => (NAME.test(tokens[0] ?? '') ? (tokens.shift() as string) : fail('a name'));
  const readArguments = (): number[] => {
    const operands: number[] = [];
    while (!takes(')')) {
      if (operands.length > 0 && !takes(',')) fail('"," or ")"');
      operands.push(readExpression());
    }
    return operands;
  };
  const readValue = (): number | undefined => {
    const [token = ''] = tokens;
    const constant = CONSTANTS.get(token as 'null');
    if (constant && takes(token)) return add('constant', constant);
    if (/^-?\d/.test(token) && takes(token)) return add('number', token);
    if (/^["']./.test(token) && takes(token)) return add('text', token.slice(1, -1));
    if (!/^\{./.test(token) || !takes(token)) return undefined;
    const form = /^\{(?:goal\.)?(tiles|rows)\}$/.exec(token)?.[1] as 'tiles' | 'rows' | undefined;
    return add(form ?? (/^\{(height|width)\}$/.test(token) ? 'number' : 'text'), token);
  };
  const readExpression = (): number => {
    const value = readValue();
    if (value !== undefined) return value;
    const name = readName();
    let last = takes('(') ? add('call', name, readArguments()) : add('name', name);
    while (takes('.')) {
      const member = readName();
      last = takes('(') ? add('method', member, [last, ...readArguments()]) : add('field', member, [last]);
    }
    return last;
  };
  const last = readExpression();
  return tokens.length > 0 ? fail('the end') : last;
}

/** Undefined if no function is called. Whether the board is solvable comes first, since no path is asked of one that is not. */
export function planOf({ function: main, also = {}, show = '' }: Call = {}): Plan | undefined {
  if (main === undefined) return undefined;
  const steps: Step[] = [];
  const results = Object.entries({ [ANSWER]: main, ...also })
    .map(([name, choices]) => ({ name, choices: [choices].flat().map((choice) => addSteps(choice, steps)) }))
    .sort((a, b) => Number(b.name === 'solvable') - Number(a.name === 'solvable'));
  return { id: JSON.stringify([main, also]), steps, results, show };
}
