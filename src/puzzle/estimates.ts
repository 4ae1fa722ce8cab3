// The usual lower bounds on the moves that a board needs.
import { BLANK, type Board, cellCount, cellDistance, cellsOf } from './board.ts';

/** How far each tile would be from home on each cell, at `tile * cells + cell`. The blank counts for nothing. */
export function manhattanTable(goal: Board): Uint8Array {
  const cells = cellCount(goal);
  const home = cellsOf(goal);
  return Uint8Array.from({ length: cells * cells }, (_, index) => {
    const tile = Math.floor(index / cells);
    return tile === BLANK ? 0 : cellDistance(goal, index % cells, home[tile]);
  });
}

export function manhattanDistance(table: Uint8Array, tiles: readonly number[]): number {
  return tiles.reduce((sum, tile, cell) => sum + table[tile * tiles.length + cell], 0);
}

export type Estimate = 'manhattan' | 'misplaced';

/** Gives the estimate of any tiles against one goal. */
export function estimator(estimate: Estimate, goal: Board): (tiles: readonly number[]) => number {
  const distances = manhattanTable(goal);
  const table = estimate === 'manhattan' ? distances : distances.map((distance) => Math.sign(distance));
  return (tiles) => manhattanDistance(table, tiles);
}
