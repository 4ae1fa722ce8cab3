import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { standardGoal } from '../../src/puzzle/board.ts';
import { parseSize } from '../../src/puzzle/parse.ts';
import { distanceTable } from '../../src/solver/distance-table.ts';
import { solveTasks } from '../../src/solver/solve.ts';
import { anyBoard, independentReplay } from '../support/helpers.ts';

// OEIS A089473: the 8-puzzle's boards at each distance from a goal with the blank in a corner.
const PUBLISHED = [
  1, 2, 4, 8, 16, 20, 39, 62, 116, 152, 286, 396, 748, 1024, 1893, 2512, 4485, 5638, 9529, 10878, 16993, 17110, 23952,
  20224, 24047, 15578, 14560, 6274, 3910, 760, 221, 2,
];

test('the depth counts are the published ones', () => {
  const table = distanceTable(standardGoal(parseSize('3x3')));
  expect(PUBLISHED.map((_, depth) => table.layerStarts[depth + 1] - table.layerStarts[depth])).toEqual(PUBLISHED);
  expect(table.maxDepth).toBe(31);
});

test.each([
  ['2x2', 6, 12],
  ['2x3', 21, 360],
  ['2x4', 36, 20_160],
  ['3x3', 31, 181_440],
])('IDA* agrees with the table on every %s board, and each answer replays', async (size, diameter, count) => {
  const goal = standardGoal(parseSize(size));
  const table = distanceTable(goal);
  expect([table.maxDepth, table.layerStarts.at(-1)]).toEqual([diameter, count]);
  const tasks = Array.from({ length: count }, (_, index) => ({ start: table.boardAt(index), goal }));
  const solutions = await solveTasks(tasks);
  const wrong = tasks.filter(({ start }, index) => {
    const moves = solutions[index].moves ?? '?';
    return (
      moves.length !== table.distanceOf(start) ||
      String(independentReplay(start.tiles, goal.columns, moves)) !== String(goal.tiles)
    );
  });
  expect(wrong).toEqual([]);
});

test.each([
  [3, 3],
  [2, 3],
  [4, 2],
])('the three algorithms agree on %ix%i, for any goal', async (rows, columns) => {
  await fc.assert(
    fc.property(anyBoard(rows, columns), anyBoard(rows, columns), async (start, goal) => {
      const [expected] = await solveTasks([{ start, goal }], { algorithm: 'bfs' });
      for (const algorithm of ['ida', 'astar'] as const) {
        const [{ moves }] = await solveTasks([{ start, goal }], { algorithm });
        expect(moves?.length).toBe(expected.moves?.length);
        if (moves !== null) expect(independentReplay(start.tiles, columns, moves)).toEqual(goal.tiles);
      }
    }),
    { numRuns: 60 },
  );
});
