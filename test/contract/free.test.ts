import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { checkOutput } from '../../src/contract/check.ts';
import { findBoards } from '../../src/contract/free/boards.ts';
import { labelledNumber } from '../../src/contract/free/labels.ts';
import { referenceOf } from '../../src/contract/reference.ts';
import { checkTexts } from '../../src/judge/check-texts.ts';
import { loadProblem } from '../../src/problem/problem.ts';
import { neighboursOf, replay, solves } from '../../src/puzzle/moves.ts';
import { parseBoard } from '../../src/puzzle/parse.ts';
import { solveByTable } from '../../src/solver/distance-table.ts';
import { GOAL, ONE_MOVE, problemFile, UNSOLVABLE } from '../support/helpers.ts';

/** Its one shortest path is rdrd. */
const FOUR = 'x 1 3 4 2 5 7 8 6';
const BOARDS = ['013425786', '103425786', '123405786', '123450786', '123456780'];
const free = await loadProblem(problemFile({ output: { reading: 'free' } }));
const goal = parseBoard(GOAL);

const grid = (tiles: string, blank = '0') =>
  [...tiles]
    .join(' ')
    .replace('0', blank)
    .replace(/(.{5}) /gu, '$1\n');

async function outcome(changes: object, input: string, output: string) {
  const { verdict, reason } = await checkTexts(await loadProblem(problemFile(changes)), input, 'in', output, {});
  return reason ?? verdict;
}

describe('a path in free text', () => {
  test.each([
    "['Right', 'Down', 'Right', 'Down']",
    'Enter a board: rdrd',
    'R D R D\n4 4 4 4 4',
    'Moves are up, down, left or right.\nAll right!\nPath: right -> down -> right -> down',
    'Step 1: right\nStep 2: down\nStep 3: right\nStep 4: down\nThat took 4 steps.',
    "['right',\n 'down',\n 'right',\n 'down']",
    '[MOVE_RIGHT, MOVE_DOWN, MOVE_RIGHT, MOVE_DOWN]',
    '\x1b[32mr\x1b[0m\r\nd\r\nr\r\nd\r\n',
    'r\nrd\nrdr\nrdrd'.replaceAll(/^/gm, 'so far: '),
    'Slide these: 1, 2, 5, 6',
    'Move 1: tile 1\nMove 2: tile 2\nMove 3: tile 5\nMove 4: tile 6',
    '[(0, 1), (1, 1), (1, 2), (2, 2)]',
    '(1,1) (1,2) (2,2) (2,3) (3,3)',
    BOARDS.join(' -> '),
    JSON.stringify(BOARDS),
    BOARDS.slice(1).join('\n'),
    BOARDS.map((tiles) => `3\n${[...tiles].join(' ').replace(/(^.|.{5}) /g, '$1\n')}`).join('\n'),
    BOARDS.map((tiles, step) => `${step}. [${[...tiles]}] h=${4 - step}`).join('\n'),
    `Start:\n${grid(BOARDS[0])}\nGoal:\n${grid(BOARDS[4])}\n${BOARDS.map((tiles) => grid(tiles, '_')).join('\n\n')}`,
    BOARDS.map((tiles) => `3\n${grid(tiles, ' ')}`).join('\n\n'),
    BOARDS.map((tiles) => grid(tiles, '■').replace(/^.*$/gm, '+-------+\n| $& |')).join('\n'),
    `Expanding 013425786\nExpanding 413025786\nExpanding 103425786\nExpanding 123456780\n${BOARDS.join('\n')}`,
  ])('%j is accepted', async (output) => {
    expect(await outcome({ output: { reading: 'free' } }, FOUR, output)).toBe('AC');
  });

  test.each([
    [FOUR, 'Path: right, down, right', 'not-solved'],
    [FOUR, 'right left right down right down', 'not-shortest'],
    [FOUR, 'Path: left, up, left, up', 'illegal-move'],
    [FOUR, [BOARDS[0], BOARDS[1], BOARDS[4]].join('\n'), 'illegal-move'],
    [FOUR, BOARDS.toReversed().join('\n'), 'malformed'],
    [FOUR, 'ddrr\nrdrd', 'malformed'],
    [FOUR, 'No solution found.', 'said-unsolvable'],
    [FOUR, 'Done in 4 ms', 'malformed'],
    [ONE_MOVE, 'Done in 8 ms', 'malformed'],
    [ONE_MOVE, 'first: up\nsecond: left\nthird: right', 'malformed'],
    [GOAL, 'Path: []', 'AC'],
    [GOAL, 'r', 'illegal-move'],
    [UNSOLVABLE, 'This puzzle is not solvable!', 'AC'],
    [UNSOLVABLE, 'None', 'AC'],
    [UNSOLVABLE, 'up left', 'said-solvable'],
  ])('%s answered %j is %s', async (input, output, expected) => {
    expect(await outcome({ output: { reading: 'free' } }, input, output)).toBe(expected);
  });

  test('labelled fields are found however they are spaced, and a count must fit its path', async () => {
    const changes = { output: { labels: { path: 'path_to_goal', count: 'cost_of_path' } } };
    const answer = (count: number) => `tried: up\nPath to goal=['Right','Down','Right','Down']\ncost_of_path:${count}`;
    expect([await outcome(changes, FOUR, answer(4)), await outcome(changes, FOUR, answer(5))]).toEqual([
      'AC',
      'wrong-count',
    ]);
  });

  test.each(['poj-1077', 'hdu-1043', 'eight'])('%s takes no free text', async (name) => {
    expect((await checkTexts(await loadProblem(name), FOUR, 'in', 'Path: rdrd', {})).reason).toBe('malformed');
  });
});

describe('guessing never passes', () => {
  const walk = (length: number) => fc.stringMatching(new RegExp(`^[udlr]{${length},${length + 6}}$`));
  const legal = (start, moves: string) =>
    [...moves].reduce((path, move) => (replay(start, path + move).made > path.length ? path + move : path), '');
  const anyTask = walk(12)
    .map((moves) => ({ start: replay(goal, legal(goal, moves)).board, goal }))
    .map((task) => ({ ...task, reference: referenceOf(solveByTable(task).moves) }))
    .filter(({ reference }) => reference.moves.length >= 3);
  const boardsOn = (start, path: string) =>
    Array.from({ length: path.length + 1 }, (_, made) => replay(start, path.slice(0, made)).board);
  const writers = [
    (_start, path: string) => path,
    (_start, path: string) =>
      JSON.stringify([...path].map((move) => ({ u: 'Up', d: 'Down', l: 'Left', r: 'Right' })[move])),
    (start, path: string) =>
      boardsOn(start, path)
        .map(({ tiles }) => `[${tiles}]`)
        .join('\n'),
    (start, path: string) =>
      `[${boardsOn(start, path)
        .slice(1)
        .map((board, step, all) => (all[step - 1] ?? start).tiles[board.tiles.indexOf(0)])}]`,
  ];
  const anyLabel = fc.constantFrom('', 'Solution:\n', 'Trying\n');

  test('not even with the right path among the guesses', () =>
    fc.assert(
      fc.property(
        anyTask,
        fc.array(walk(8), { minLength: 4, maxLength: 12 }),
        fc.nat(),
        fc.constantFrom(...writers),
        anyLabel,
        (task, walks, place, write, label) => {
          const right = task.reference.moves;
          const isWrong = (path: string) =>
            path.length > 1 &&
            !right.startsWith(path) &&
            ![...path].some((_, end) => solves(task, path.slice(0, end + 1)));
          const guesses = [...new Set(walks.map((moves) => legal(task.start, moves)).filter(isWrong))];
          fc.pre(guesses.length >= 3);
          expect(checkOutput(free, [task], label + write(task.start, right)).verdict).toBe('AC');
          const all = guesses.toSpliced(place % (guesses.length + 1), 0, right);
          expect(checkOutput(free, [task], all.map((path) => label + write(task.start, path)).join('\n')).verdict).toBe(
            'WA',
          );
        },
      ),
      { numRuns: 400 },
    ));

  test('nor does every board that a breadth-first search explores', () =>
    fc.assert(
      fc.property(anyTask, fc.boolean(), anyLabel, (task, showsStart, label) => {
        const seen = new Map([[`${task.start.tiles}`, task.start]]);
        for (const board of seen.values()) {
          if (seen.has(`${goal.tiles}`)) break;
          for (const next of neighboursOf(board)) if (!seen.has(`${goal.tiles}`)) seen.set(`${next.tiles}`, next);
        }
        const trace = [...seen.keys()].slice(Number(!showsStart)).map((tiles) => `[${tiles}]`);
        expect(checkOutput(free, [task], label + trace.join('\n')).verdict).toBe('WA');
      }),
    ));

  test('whatever is accepted, in any soup of moves and boards, is a path that solves the board', async () => {
    const start = parseBoard(FOUR);
    const pieces = fc.constantFrom(
      'r',
      'd',
      'rd',
      'up',
      'right ',
      'down ',
      '\n',
      ', ',
      ':',
      '[',
      ']',
      ' ',
      '1',
      '2',
      ...BOARDS,
    );
    await fc.assert(
      fc.property(fc.array(pieces, { maxLength: 30 }), (soup) => {
        const check = checkOutput(free, [{ start, goal, reference: referenceOf('rdrd') }], soup.join(''));
        expect(check.verdict === 'AC' ? check.moves : 'rdrd').toBe('rdrd');
      }),
      { numRuns: 2000 },
    );
  });
});

test('a line with the size is no row of a 2x2 board', () => {
  const found = findBoards('2\n 3  1\n 0  2\n\n2\n 3  1\n 2\n', { rows: 2, columns: 2 });
  expect(found.map(({ board }) => board.tiles.join(''))).toEqual(['3102', '3120']);
});

test.each([
  ['It expanded a total of 1,200 nodes.', 'expanded', 1200],
  ['A* took 0.3 s, with 12 nodes expanded in 4 rounds', 'expanded', 12],
  ['search_depth: 3\nmax_search_depth: 4', 'depth', 3],
  ['Max Solution Depth: 5\nDepth limit: 30', 'depth', 5],
  ['moves=0\nmoves=1\nmoves=2', 'moves', 2],
  ['Nodes expanded:\n  17\n', 'nodes expanded', 17],
  ['1 2 3\n\n5\n23\nU U', 2, 23],
  ['deepest: 4', 'depth', undefined],
])('in %j, %j is %j', (text, label, expected) => {
  expect(labelledNumber(text, label)).toBe(expected);
});

test.each([
  ['solvable', UNSOLVABLE, 'The board is not solvable', 'AC'],
  ['solvable', UNSOLVABLE, 'True', 'wrong-value'],
  ['solvable', FOUR, 'maybe', 'malformed'],
  ['solved', GOAL, 'true', 'AC'],
  ['manhattan', '8 1 3 4 x 2 7 6 5', '10', 'AC'],
  ['manhattan', '8 1 3 4 x 2 7 6 5', '12', 'wrong-value'],
  ['misplaced', '8 1 3 4 x 2 7 6 5', 'hamming = 5', 'AC'],
  ['size', FOUR, '-7', 'wrong-value'],
  ['neighbours', FOUR, '413025786\n103425786', 'AC'],
  ['neighbours', FOUR, '103425786', 'wrong-value'],
  ['neighbours', FOUR, '413025786 103425786 103425786', 'wrong-value'],
  ['twin', FOUR, '0 1 3 4 2 5 6 8 7', 'AC'],
  ['twin', FOUR, '1 0 3 4 2 5 7 8 6', 'wrong-value'],
  [
    'all-paths',
    '1 2 3 4 x 8 7 6 5',
    '[[down, right, up, left, down, right], [right, down, left, up, right, down]]',
    'AC',
  ],
  ['all-paths', '1 2 3 4 x 8 7 6 5', 'rdlurd\ndruldr', 'AC'],
  ['all-paths', '1 2 3 4 x 8 7 6 5', '[rdlurd]', 'wrong-value'],
  ['all-paths', '1 2 3 4 x 8 7 6 5', 'rdlurd\nrdlurd', 'wrong-value'],
  ['all-paths', GOAL, '[[]]', 'AC'],
])('asked for %s of %s, %j is %s', async (ask, input, output, expected) => {
  expect(await outcome({ ask }, input, output)).toBe(expected);
});
