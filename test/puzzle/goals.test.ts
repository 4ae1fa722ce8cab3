import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { solve } from '../../src/index.ts';
import { loadProblem } from '../../src/problem/problem.ts';
import { generateTests } from '../../src/problem/test-set.ts';
import { goalOfSize, parseGoal } from '../../src/puzzle/goals.ts';
import { problemFile } from '../support/helpers.ts';

const SPIRAL = [1, 2, 3, 4, 12, 13, 14, 5, 11, 0, 15, 6, 10, 9, 8, 7];

const withLargerGroup = (goal: string) =>
  problemFile({
    board: { size: '3x3', goal },
    input: { sizeLine: true },
    groups: [{ name: 'large', points: 1, size: '4x4', boards: [{ kind: 'nearest' }] }],
  });

test.each([
  ['blank-first', [...Array(16).keys()]],
  ['0 1 2 3 4 5 6 7 8', [...Array(16).keys()]],
  ['Spiral', SPIRAL],
  ['1 2 3 8 x 4 7 6 5', SPIRAL],
])('a group of another size keeps the goal %s', async (goal, tiles) => {
  const { tests } = await generateTests(await loadProblem(withLargerGroup(goal)), '1');
  expect(tests[0].cases[0].goal.tiles).toEqual(tiles);
});

test('a goal that fits one size only is refused, with the place and the remedy', () =>
  expect(loadProblem(withLargerGroup('8 7 6 5 4 3 2 1 0'))).rejects.toThrow(/groups\[0\].*4x4.*blank-first, spiral/));

test('a named goal is a board at every size, and is known again from its tiles', async () => {
  const size = fc.record({ rows: fc.integer({ min: 2, max: 10 }), columns: fc.integer({ min: 2, max: 10 }) });
  await fc.assert(
    fc.property(fc.constantFrom('blank-last', 'blank-first', 'spiral'), size, size, (name, one, other) => {
      const goal = parseGoal(name, one);
      expect(goal.tiles.toSorted((a, b) => a - b)).toEqual([...goal.tiles.keys()]);
      expect(goalOfSize(goal, other)).toEqual(parseGoal(name, other));
    }),
  );
});

test("solve takes a named goal at each board's size", async () => {
  expect(await solve(['1 2 3 8 4 x 7 6 5', SPIRAL], { goal: 'spiral' })).toMatchObject([{ moves: 'l' }, { moves: '' }]);
});
