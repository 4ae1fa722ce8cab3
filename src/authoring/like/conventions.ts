// The usual ways to call a solver, to set its goal and to write its answer, the commonest first.

import type { Call } from '../../contract/call/schema.ts';
import { type InputFormat, NOTATIONS, type OutputFormat } from '../../contract/format.ts';
import { findBoards } from '../../contract/free/boards.ts';
import { type Board, formatSize, formatTiles, type Size } from '../../puzzle/board.ts';
import { GOAL_NAMES, parseGoal } from '../../puzzle/goals.ts';
import { definitionsIn, isCallable } from '../../submission/call/definitions.ts';
import type { Source } from '../../submission/entry/source.ts';

export interface Calling {
  /** Completes "It takes …". */
  readonly description: string;
  readonly input: Partial<InputFormat>;
  readonly call?: Call;
}

export interface Goal {
  readonly board: Board;
  /** As problem.json has it. */
  readonly written: string;
}

export interface Reading {
  /** Completes "It gives …". */
  readonly description: string;
  readonly output: Partial<OutputFormat>;
}

const SIZES: readonly Size[] = [
  { rows: 3, columns: 3 },
  { rows: 4, columns: 4 },
  { rows: 2, columns: 3 },
];
const MAX_FUNCTIONS = 6;
const READS_STDIN =
  /\b(cin|f?scanf(_s)?|getchar|f?gets|getline|[sS]td[iI]n|System\.in|input|fileinput|readline|[Rr]ead[Ll]n|Scan\w*)\b|\(\s*0\s*[,)]/;
const READS_ARGUMENTS = /\b(argv|argparse|Args|ParamStr|flag\.)|\bargs\s*[[(.]/;
const SOLVER_NAME = /solv|search|star|bfs|ida|iddfs|ucs|puzzle|shortest/i;
const HELPER_NAME = /solvable|solved|print|show|^(get|is|_|main$)/i;

type Layout = readonly [description: string, input: Partial<InputFormat>];

const LAYOUTS: readonly Layout[] = [
  ['one line of tiles', { layout: 'line' }],
  ['a line for each row', { layout: 'grid' }],
  ['the size and then a line for each row', { layout: 'grid', sizeLine: true }],
  ['one line with no spaces', { layout: 'compact' }],
  ["the rows, and then the goal's rows", { layout: 'grid', withGoal: true }],
  ['a line of tiles, and then a line for the goal', { layout: 'line', withGoal: true }],
  ['the number of boards, and then a line for each', { layout: 'line', cases: 'counted' }],
];
const ARGUMENTS = [
  ['an argument for each tile', '{each}'],
  ['one argument with commas', '{commas}'],
  ['one argument with spaces', '{tiles}'],
  ['one argument with no spaces', '{compact}'],
];

/** Ways to call a whole program. Those that its source cannot use are left out. */
export function programCallings(sources: readonly Source[]): Calling[] {
  const mayUse = (pattern: RegExp): boolean => sources.length === 0 || sources.some(({ code }) => pattern.test(code));
  const named = sources.flatMap(({ text }) => /["']([\w-]*in[\w-]*\.(?:txt|in|dat))["']/i.exec(text)?.[1] ?? []).at(0);
  const inLayouts = (place: string, via: Partial<InputFormat>, call?: Call): Calling[] =>
    LAYOUTS.filter(([, input]) => !(call && input.cases)).map(([layout, input]) => ({
      description: `${layout} ${place}`,
      input: { ...input, ...via },
      call,
    }));
  const callings: Calling[] = [
    ...(mayUse(READS_STDIN) ? inLayouts('on standard input', {}) : []),
    ...(mayUse(READS_STDIN)
      ? [{ description: 'one line with commas on standard input', input: {}, call: { stdin: '{commas}\n' } }]
      : []),
    ...(mayUse(READS_ARGUMENTS)
      ? ARGUMENTS.map(([description, form]) => ({ description, input: {}, call: { args: [form] } }))
      : []),
    ...(mayUse(READS_ARGUMENTS) ? inLayouts('in a file that its argument names', { via: 'file' }) : []),
    ...(named ? inLayouts(`in the file ${named}`, {}, { files: { [named]: '{input}' } }) : []),
  ];
  // A program that looks for an x mostly takes a 0 too, so the source says which it means.
  const blanks = sources.some(({ text }) => /["']x["']/.test(text)) ? (['x', '0'] as const) : (['0', 'x'] as const);
  return blanks.flatMap((blank) => callings.map((calling) => ({ ...calling, input: { ...calling.input, blank } })));
}

/** A parameter's type tells its form. Without one, every form is worth a try. */
function formsFor(parameter: string, { language }: Source): string[] {
  if (language?.family === 'python' || language?.family === 'node')
    return [
      '{rows}',
      '{tiles}',
      ...(language.family === 'python' ? ['tuples({tiles})', 'tuples({rows})'] : []),
      '{compact}',
    ];
  if (/\]\s*\[|\*\s*\*|<[^<]*</.test(parameter)) return ['{rows}'];
  if (/string/i.test(parameter)) return ['{compact}'];
  return /[[<*]/.test(parameter) ? ['{tiles}'] : [];
}

/** For each function that may be the solver, the ways to call it: with the board, or with the board and the goal. */
export function functionCallings(sources: readonly Source[]): Calling[][] {
  const likelihood = (name: string): number => Number(/^solve/i.test(name)) + Number(SOLVER_NAME.test(name));
  const functions = sources
    .filter(({ language }) => isCallable(language))
    .flatMap((source) =>
      definitionsIn(source).flatMap(({ name, parameters }) => {
        const listed = parameters
          ?.replace(/\[[^\]]*,[^\]]*\]+|<[^<>]*,[^<>]*>/g, (type) => type.replaceAll(',', ' '))
          .split(',');
        const needed = (listed ?? []).filter((parameter) => !/^\s*(self\s*)?$|=/.test(parameter));
        const isLikely = !HELPER_NAME.test(name) && (needed.length === 1 || needed.length === 2);
        return isLikely ? { name, forms: formsFor(needed[0], source), takesGoal: needed.length === 2 } : [];
      }),
    )
    .filter(({ forms }) => forms.length > 0)
    .sort((a, b) => likelihood(b.name) - likelihood(a.name));
  return functions.slice(0, MAX_FUNCTIONS).map(({ name, forms, takesGoal }) =>
    forms.map((form) => {
      const expression = `${name}(${form}${takesGoal ? `, ${form.replace('{', '{goal.')}` : ''})`;
      return { description: `a call of ${expression}`, input: { blank: '0' }, call: { function: expression } };
    }),
  );
}

/** Those that the source spells out come first. */
export function goalsFor(sources: readonly Source[]): Goal[] {
  const named = SIZES.flatMap((size) => GOAL_NAMES.map((written) => ({ board: parseGoal(written, size), written })));
  const spelt = sources.flatMap(({ text }) =>
    [...text.matchAll(/\b\w*(?:goal|target|final)\w*[^\n=]{0,30}=/gi)].slice(0, 20).flatMap(({ index }) => {
      const after = text.slice(index, index + 200);
      return SIZES.flatMap((size) => findBoards(after, size).slice(0, 1)).map(({ board }) => ({
        board,
        written: formatTiles(board.tiles),
      }));
    }),
  );
  const keyOf = ({ board }: Goal): string => `${formatSize(board)} ${board.tiles}`;
  const byKey = new Map([...spelt, ...named].map((goal) => [keyOf(goal), goal]));
  return [...byKey.values()];
}

const MOVERS = [
  ['the blank', 'udlr', undefined],
  ['the tile', 'durl', ['down', 'up', 'right', 'left']],
] as const;

const NOTATION_NAMES = {
  words: 'words',
  letters: 'letters',
  boards: 'the boards on the way',
  tiles: 'the tiles that move',
  cells: 'the cells that the blank goes to',
};

export const EXACT_READINGS: readonly Reading[] = [
  ...MOVERS.flatMap(([mover, lower]) =>
    [lower, lower.toUpperCase()].flatMap((letters): Reading[] => [
      { description: `the moves of ${mover} in the letters ${letters}, and nothing else`, output: { letters } },
      {
        description: `the number of moves, and then the moves of ${mover} in the letters ${letters}`,
        output: { answer: 'count-and-moves', letters },
      },
    ]),
  ),
  { description: 'the number of moves, and nothing else', output: { answer: 'count' } },
];

export const FREE_READINGS: readonly Reading[] = [
  ...MOVERS.flatMap(([mover, letters, words]) =>
    NOTATIONS.flatMap((notation): Reading[] => {
      const namesDirections = notation === 'words' || notation === 'letters';
      const description = `a path, as ${NOTATION_NAMES[notation]}${namesDirections ? ` for the way that ${mover} moves` : ''}`;
      if (!words) return [{ description, output: { notation: [notation] } }];
      return namesDirections ? [{ description, output: { notation: [notation], letters, words: [...words] } }] : [];
    }),
  ),
  { description: 'the number of moves', output: { answer: 'count', reading: 'free' } },
];
