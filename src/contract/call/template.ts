import { InputError } from '../../core/errors.ts';
import { type Board, formatTiles, rowsOf, type Task } from '../../puzzle/board.ts';
import type { Contract } from '../contract.ts';

const PLACEHOLDER = /\{([\w.]+)\}/g;
const GOAL_PREFIX = 'goal.';

const FORMS: Readonly<Record<string, (board: Board, blank: string) => string>> = {
  tiles: ({ tiles }, blank) => formatTiles(tiles, blank),
  commas: ({ tiles }, blank) => formatTiles(tiles, blank, ','),
  compact: ({ tiles }, blank) => formatTiles(tiles, blank, ''),
  each: ({ tiles }, blank) => formatTiles(tiles, blank, '\n'),
  rows: (board, blank) =>
    rowsOf(board)
      .map((row) => formatTiles(row, blank))
      .join('\n'),
  height: ({ rows }) => String(rows),
  width: ({ columns }) => String(columns),
};

/** What a test gives to templates. `input` is its text in the problem's own format. */
export interface Filling {
  readonly task: Task;
  readonly input: string;
}

/** The board that a placeholder stands for, and the form that it asks for. */
export function subjectOf(name: string, { start, goal }: Task): { board: Board; form: string } {
  const isGoal = name.startsWith(GOAL_PREFIX);
  return isGoal ? { board: goal, form: name.slice(GOAL_PREFIX.length) } : { board: start, form: name };
}

export function fillTemplate(template: string, contract: Contract, { task, input }: Filling): string {
  const own: Readonly<Record<string, string>> = { input, ...contract.call?.with };
  return template.replace(PLACEHOLDER, (written, name: string) => {
    if (Object.hasOwn(own, name)) return own[name];
    const { board, form } = subjectOf(name, task);
    if (Object.hasOwn(FORMS, form)) return FORMS[form](board, contract.input.blank);
    const known = [...Object.keys(FORMS), `${GOAL_PREFIX}tiles`, ...Object.keys(own)].map((other) => `{${other}}`);
    throw new InputError(`there is no placeholder ${written}. Use ${known.join(', ')}, or add it to call.with.`);
  });
}

/** An argument that is only `{each}` becomes one for each tile. */
export function fillArguments(templates: readonly string[], contract: Contract, filling: Filling): string[] {
  return templates.flatMap((template) => {
    const text = fillTemplate(template, contract, filling);
    return /^\{(goal\.)?each\}$/.test(template) ? text.split('\n') : text;
  });
}
