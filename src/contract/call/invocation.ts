import type { Invocation } from '../../core/invocation.ts';
import { LINE_MARK, type Plan, RESULT_FILE, type Step } from '../../core/plan.ts';
import { rowsOf } from '../../puzzle/board.ts';
import type { Contract } from '../contract.ts';
import { planOf } from './expression.ts';
import { type Filling, fillArguments, fillTemplate, subjectOf } from './template.ts';

const INPUT_FILE = 'input.txt';

/** Gives the names that a pattern such as `*.txt` stands for, in one program. */
export type FileNamer = (pattern: string) => readonly string[];

/** Where a contract's answer is to be: `stdout`, `result`, or a file's name. */
export function placeOfAnswer({ call, output }: Contract): string {
  return output.from ?? (call?.function ? 'result' : 'stdout');
}

export function answerFileOf(contract: Contract): string | undefined {
  const place = placeOfAnswer(contract);
  return place === 'stdout' || place === 'result' ? undefined : place;
}

/** Whether the judge has to guess what a program calls its input file. */
export function guessesFiles({ call }: Contract): boolean {
  return Object.keys(call?.files ?? {}).some((name) => name.includes('*'));
}

/** How a program is given a test. */
export function invocationOf(contract: Contract, filling: Filling, namesFor: FileNamer = () => []): Invocation {
  const { call, input } = contract;
  if (!call && input.via === 'stdin' && !contract.output.from) return { stdin: filling.input };
  const plan = planOf(call);
  const viaFile = input.via === 'file' && !plan;
  const templates = { ...(viaFile && { [INPUT_FILE]: '{input}' }), ...call?.files };
  const files = Object.entries(templates).flatMap(([pattern, template]) => {
    const text = fillTemplate(template, contract, filling);
    return (pattern.includes('*') ? namesFor(pattern) : [pattern]).map((name) => [name, text]);
  });
  const collect = [plan && RESULT_FILE, answerFileOf(contract)].filter((name) => name !== undefined);
  const stdin = call?.stdin ?? (call?.args || call?.files ? '' : '{input}');
  return {
    stdin: plan ? writePlan(plan, contract, filling) : fillTemplate(stdin, contract, filling),
    args: fillArguments(call?.args ?? (viaFile ? [INPUT_FILE] : []), contract, filling),
    files: Object.fromEntries(files),
    collect: collect.length > 0 ? collect : undefined,
  };
}

function fieldOf({ kind, text }: Step, contract: Contract, filling: Filling): string {
  if (kind !== 'tiles' && kind !== 'rows') return fillTemplate(text, contract, filling).replaceAll('\n', LINE_MARK);
  const { board } = subjectOf(text.slice(1), filling.task);
  return kind === 'tiles' ? board.tiles.join() : rowsOf(board).join(';');
}

function writePlan({ id, steps, results, show }: Plan, contract: Contract, filling: Filling): string {
  const lines = [
    ['plan', id, show],
    ...steps.map((step) => [step.kind, fieldOf(step, contract, filling), ...step.operands]),
    ...results.map(({ name, choices }) => ['result', name, ...choices]),
  ];
  return lines.map((fields) => `${fields.join('\t')}\n`).join('');
}

/** The call as a person would repeat it. Undefined where the program only gets the problem's input. */
export function describeCall(contract: Contract, filling: Filling): string | undefined {
  const { call } = contract;
  if (call?.function) {
    const asList = (_: string, name: string, form: string): string => {
      const { board } = subjectOf(name, filling.task);
      return JSON.stringify(form === 'rows' ? rowsOf(board) : board.tiles);
    };
    const calls = [call.function].flat().join(' or ');
    return fillTemplate(calls.replace(/(?<!["'])\{((?:goal\.)?(rows|tiles))\}/g, asList), contract, filling);
  }
  if (!call) return undefined;
  const { args = [], stdin, files = {} } = invocationOf(contract, filling);
  const texts = Object.entries({ ...files, ...(stdin && { 'standard input': stdin }) });
  return [
    ...(args.length > 0 ? [`arguments: ${args.join(' ')}`] : []),
    ...texts.map(([name, text]) => `${name}:\n${text.trimEnd()}`),
  ].join('\n');
}
