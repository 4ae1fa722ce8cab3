import { BLANK, cellDistance, cellsOf, type Task } from './board.ts';

/**
 * Every move is one swap, and takes the blank one step. So the goal is in reach exactly when the permutation that
 * leads to it has the parity of the blank's distance. This holds for any rectangle and any goal.
 */
export function isSolvable({ start, goal }: Task): boolean {
  const home = cellsOf(goal);
  const target = start.tiles.map((tile) => home[tile]);
  let swaps = 0;
  for (let cell = 0; cell < target.length; cell++) {
    while (target[cell] !== cell) {
      const other = target[cell];
      target[cell] = target[other];
      target[other] = other;
      swaps++;
    }
  }
  return (swaps + cellDistance(start, start.tiles.indexOf(BLANK), home[BLANK])) % 2 === 0;
}
