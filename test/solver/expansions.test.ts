import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { standardGoal } from '../../src/puzzle/board.ts';
import { estimator } from '../../src/puzzle/estimates.ts';
import { neighboursOf } from '../../src/puzzle/moves.ts';
import { isSolvable } from '../../src/puzzle/parity.ts';
import { expansionRange } from '../../src/solver/expansions.ts';
import { anyBoard } from '../support/helpers.ts';

const anyTask = fc.record({
  start: anyBoard(2, 3),
  goal: fc.oneof(anyBoard(2, 3), fc.constant(standardGoal({ rows: 2, columns: 3 }))),
});

test('a right search is within the range, however it breaks ties and whenever it tests for the goal', () =>
  fc.assert(
    fc.property(
      anyTask.filter(isSolvable),
      fc.constantFrom(undefined, 'manhattan', 'misplaced'),
      fc.iterator(fc.nat(1000), { minLength: Infinity }),
      fc.boolean(),
      (task, estimate, ties, testsEarly) => {
        const h = estimate ? estimator(estimate, task.goal) : () => 0;
        const isGoal = ({ tiles }) => `${tiles}` === `${task.goal.tiles}`;
        const open = [{ board: task.start, g: 0, key: 0 }];
        const closed = new Set();
        for (;;) {
          const [{ board, g }] = open.sort((a, b) => a.key - b.key).splice(0, 1);
          if (isGoal(board)) break;
          if (closed.has(`${board.tiles}`)) continue;
          closed.add(`${board.tiles}`);
          if (testsEarly && neighboursOf(board).some(isGoal)) break;
          for (const next of neighboursOf(board))
            open.push({ board: next, g: g + 1, key: g + 1 + h(next.tiles) + ties.next().value / 1001 });
        }
        const { least, most } = expansionRange(task, estimate);
        expect(closed.size).toBeGreaterThanOrEqual(least);
        expect(closed.size).toBeLessThanOrEqual(most);
      },
    ),
  ));
