import { BLANK, type Board, cellCount, cellsOf, type Size, withTiles } from './board.ts';

/** Tiles in order around a blank at `blank`. Every goal with its blank there is this one under other names. */
export function plainGoal(size: Size, blank: number): Board {
  return withTiles(
    size,
    Array.from({ length: cellCount(size) }, (_, cell) => (cell === blank ? BLANK : cell + Number(cell < blank))),
  );
}

/** Renames the tiles of `board` in the way that turns `from` into `to`. Moves mean the same on both. */
export function relabel(board: Board, from: Board, to: Board): Board {
  const cells = cellsOf(from);
  return withTiles(
    board,
    board.tiles.map((tile) => to.tiles[cells[tile]]),
  );
}
