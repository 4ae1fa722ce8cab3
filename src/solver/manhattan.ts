import { BLANK, type Board, cellCount, cellDistance, cellsOf } from '../puzzle/board.ts';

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
