export const BLANK = 0;
export const MAX_SIDE = 10;

export interface Size {
  readonly rows: number;
  readonly columns: number;
}

/** Tiles in row order. */
export interface Board extends Size {
  readonly tiles: readonly number[];
}

/** A board to solve, and the board to reach. */
export interface Task {
  readonly start: Board;
  readonly goal: Board;
}

export function cellCount(size: Size): number {
  return size.rows * size.columns;
}

export function withTiles(size: Size, tiles: readonly number[]): Board {
  return { rows: size.rows, columns: size.columns, tiles };
}

export function standardGoal(size: Size): Board {
  const cells = cellCount(size);
  return withTiles(
    size,
    Array.from({ length: cells }, (_, cell) => (cell + 1) % cells),
  );
}

export function blankCell(board: Board): number {
  return board.tiles.indexOf(BLANK);
}

export function sameSize(a: Size, b: Size): boolean {
  return a.rows === b.rows && a.columns === b.columns;
}

export function sameTiles(a: Board, b: Board): boolean {
  return a.tiles.every((tile, cell) => tile === b.tiles[cell]);
}

export function swapCells(board: Board, a: number, b: number): Board {
  return withTiles(board, board.tiles.with(a, board.tiles[b]).with(b, board.tiles[a]));
}

/** The cell of each tile. */
export function cellsOf(board: Board): number[] {
  const cells = board.tiles.slice();
  for (let cell = 0; cell < cells.length; cell++) cells[board.tiles[cell]] = cell;
  return cells;
}

export function cellDistance({ columns }: Size, a: number, b: number): number {
  return Math.abs(Math.floor(a / columns) - Math.floor(b / columns)) + Math.abs((a % columns) - (b % columns));
}

export function rowsOf({ rows, columns, tiles }: Board): number[][] {
  return Array.from({ length: rows }, (_, row) => tiles.slice(row * columns, (row + 1) * columns));
}

export function formatSize(size: Size): string {
  return `${size.rows}x${size.columns}`;
}

export function formatTiles(tiles: readonly number[], blank = 'x', separator = ' '): string {
  return tiles.map((tile) => (tile === BLANK ? blank : tile)).join(separator);
}
