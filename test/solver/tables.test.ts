import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { uniformBoard } from '../../src/problem/boards.ts';
import { wander } from '../../src/problem/deep-walk.ts';
import { Random } from '../../src/problem/random.ts';
import { type Board, standardGoal, type Task } from '../../src/puzzle/board.ts';
import { parseSize } from '../../src/puzzle/parse.ts';
import { plainGoal } from '../../src/puzzle/relabel.ts';
import { distanceTable } from '../../src/solver/distance-table.ts';
import { obtainTables } from '../../src/solver/patterns/obtain.ts';
import { type Tier, tiersFor, viewsFor } from '../../src/solver/patterns/tiers.ts';
import { solveTasks } from '../../src/solver/solve.ts';
import { onThreads } from '../../src/solver/threads.ts';
import { createWorkload, type FoundPaths } from '../../src/solver/workload.ts';
import { anyBoard, cli, file, folder, independentReplay } from '../support/helpers.ts';

/** The lengths found with exactly this tier, or with no tables. Every answer must replay. */
async function lengthsWith(tier: Tier | undefined, tasks: Task[]) {
  const share = { workload: createWorkload(tasks, 1e12), tables: tier && (await obtainTables(tier, {})) };
  const [{ paths }] = await onThreads<FoundPaths>('solveShare', share, { jobs: 1 });
  const strays = tasks.filter(
    ({ start, goal }, at) => String(independentReplay(start.tiles, goal.columns, paths[at])) !== String(goal.tiles),
  );
  expect(strays).toEqual([]);
  return paths.map((path) => path.length);
}

function tasksNear(goal: Board, count: number, steps?: number) {
  const random = new Random('tables');
  return Array.from({ length: count }, () => ({
    start: steps ? wander(random, goal, steps) : uniformBoard(random, goal, true),
    goal,
  }));
}

test('the pattern search agrees with breadth-first search on all 181,440 boards', async () => {
  const goal = standardGoal(parseSize('3x3'));
  const table = distanceTable(goal);
  const tasks = Array.from({ length: 181_440 }, (_, index) => ({ start: table.boardAt(index), goal }));
  const partition = {
    rows: 3,
    columns: 3,
    blank: 8,
    patterns: [
      [0, 1, 2, 3, 4],
      [5, 6, 7],
    ],
  };
  expect((await lengthsWith({ partition, buildMs: 0, loadMs: 0 }, tasks)).join()).toBe(
    tasks.map(({ start }) => table.distanceOf(start)).join(),
  );
});

test.each([
  ['2x2', [0, 1, 2, 3]],
  ['2x3', [0, 1, 2, 3, 4, 5]],
  ['4x2', [0, 3, 4, 7]],
  ['2x4', [0, 2, 5, 7]],
  ['3x3', [0, 1, 2, 3, 4, 5, 6, 7, 8]],
  ['2x5', [2]],
])('on %s every tier agrees with breadth-first search, wherever the blank belongs', async (size, blanks) => {
  for (const blank of blanks) {
    const goal = plainGoal(parseSize(size), blank);
    const tasks = tasksNear(goal, 200);
    const expected = tasks.map(({ start }) => distanceTable(goal).distanceOf(start));
    for (const tier of [undefined, ...tiersFor(goal, blank)]) expect(await lengthsWith(tier, tasks)).toEqual(expected);
  }
});

test.each([
  ['3x4', 11, 4, undefined],
  ['4x3', 4, 2, undefined],
  ['4x4', 15, 3, 60],
  ['4x4', 1, 1, 40],
  ['4x4', 6, 1, 40],
  ['4x5', 19, 1, 36],
  ['5x5', 24, 3, 40],
  ['5x5', 7, 1, 36],
])(
  'on %s with the blank on cell %i, %i tiers give the lengths that no tables do',
  async (size, blank, tiers, steps) => {
    const goal = plainGoal(parseSize(size), blank);
    const tasks = tasksNear(goal, 40, steps);
    const expected = await lengthsWith(undefined, tasks);
    for (const tier of tiersFor(goal, blank).slice(0, tiers)) expect(await lengthsWith(tier, tasks)).toEqual(expected);
  },
);

test('every partition holds each tile once, and both views keep the goal of the blank', async () => {
  await fc.assert(
    fc.property(fc.integer({ min: 2, max: 10 }), fc.integer({ min: 2, max: 10 }), fc.nat(), (rows, columns, cell) => {
      const blank = cell % (rows * columns);
      for (const { partition } of tiersFor({ rows, columns }, blank)) {
        expect([partition.blank, ...partition.patterns.flat()].sort((a, b) => a - b)).toEqual([
          ...Array(rows * columns).keys(),
        ]);
        expect(partition.patterns.length).toBeLessThanOrEqual(6);
        expect(viewsFor({ rows, columns }, blank).map((view) => view[blank])).toEqual([
          partition.blank,
          partition.blank,
        ]);
      }
    }),
    { numRuns: 500 },
  );
});

test('a 10x10 board near any goal is solved, and a far one names the budget', async () => {
  const [goal] = await fc.sample(anyBoard(10, 10), 1);
  const [task] = tasksNear(goal, 1, 24);
  const [{ moves }] = await solveTasks([task]);
  expect(independentReplay(task.start.tiles, 10, moves ?? '')).toEqual(goal.tiles);
  await expect(solveTasks(tasksNear(goal, 1), { maxNodes: 1e6 })).rejects.toThrow(
    /needs at least \d+ moves.*options.maxNodes/,
  );
});

test('a long search can be aborted', async () => {
  const tasks = tasksNear(standardGoal(parseSize('7x7')), 1);
  await expect(solveTasks(tasks, { maxNodes: 2e9, signal: AbortSignal.timeout(400) })).rejects.toThrow(/abort/i);
});

test('generate proves its depths on large boards', async () => {
  for (const [size, depth] of [
    ['4x4', 50],
    ['5x5', 35],
    ['8x8', 21],
  ] as const) {
    const { stdout: input } = await cli([
      'generate',
      '--size',
      size,
      '--depth',
      String(depth),
      '--count',
      '4',
      '--seed',
      '1',
    ]);
    expect((await cli(['solve'], { input })).stdout.split('\n').map((moves) => moves.length)).toEqual(
      Array(4).fill(depth),
    );
  }
});

describe('the cache', () => {
  const HARD = '13 3 12 14 x 1 10 2 8 9 15 11 5 7 6 4';
  const solve = async (cache: string) =>
    (await cli(['solve'], { input: `${HARD}\n`.repeat(4), env: { TILEJUDGE_CACHE: cache } })).stdout.indexOf('\n');

  test('two processes may build at once, and a damaged table is rebuilt', async () => {
    const cache = folder();
    expect(await Promise.all([solve(cache), solve(cache)])).toEqual([57, 57]);
    // A slow machine may have gone on to a second table.
    const paths = readdirSync(join(cache, 'tables')).map((name) => join(cache, 'tables', name));
    const originals = paths.map((path) => readFileSync(path));
    for (const damage of [
      (good: Buffer) => good.subarray(0, 1000),
      (good: Buffer) => good.with(99_999, good[99_999] ^ 1),
    ]) {
      for (const [index, path] of paths.entries()) writeFileSync(path, damage(originals[index]));
      expect(await solve(cache)).toBe(57);
      expect(paths.some((path, index) => readFileSync(path).equals(originals[index]))).toBe(true);
    }
  });

  test('a cache that cannot be written still gives answers, and only tables build complains', async () => {
    const blocked = join(file('file', ''), 'cache');
    expect(await solve(blocked)).toBe(57);
    const { exitCode, stderr } = await cli(['tables', 'build', '--size', '2x3'], { env: { TILEJUDGE_CACHE: blocked } });
    expect([exitCode, stderr]).toEqual([3, expect.stringContaining('Cannot write')]);
  });

  test('tables build, list and clear', async () => {
    const tables = async (...words: string[]) =>
      JSON.parse((await cli(['tables', ...words, '--json'], { env })).stdout).map(({ size }) => size);
    const env = { TILEJUDGE_CACHE: folder({ 'tables/mine.txt': '' }) };
    expect([await tables('build', '--size', '2x3'), await tables('build', '--size', '3x3')]).toEqual([
      ['2x3'],
      ['3x3'],
    ]);
    expect([await tables('clear', '--size', '2x3'), await tables('list'), await tables('clear')]).toEqual([
      ['2x3'],
      ['3x3'],
      ['3x3'],
    ]);
    expect(readdirSync(join(env.TILEJUDGE_CACHE, 'tables'))).toEqual(['mine.txt']);
  });
});
