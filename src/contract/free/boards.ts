// Finds boards in text of any layout: lists, nested lists, grids with frames, or digits with nothing between.
import { type Board, cellCount, type Size, withTiles } from '../../puzzle/board.ts';
import { isPermutation } from '../../puzzle/parse.ts';

/** A number, or any usual sign for the blank, such as a black square or an emoji. Lines that draw a frame are none. */
const CELL = String.raw`(?:\d+(?:\.0*(?!\d))?|[xXbB_*.]|-(?!>)|None|null|(?![─-╿])\p{So}\ufe0f?)(?![\w*.-])`;
/** Cells with only space, commas, quotes or bars between. A bracket, a colon, a word or a new line ends it. */
const ROW = new RegExp(String.raw`(?<![\w*.-])${CELL}(?:[ \t,'"|│║]{1,12}${CELL}){0,100}`, 'gu');
const CELLS = new RegExp(CELL, 'gu');
const PACKED = /(?<![\w*])(?=[x_*]?\d)[\dx_*]{2,10}(?![\w*])/;
const ROW_OR_PACKED = new RegExp(`${ROW.source}|${PACKED.source}`, 'gu');

/** Rows that are too short belong together only if no empty line and no word parts them. */
const GAP = /\n[ \t\r]*\n|[A-Za-z]{2}/;

export interface FoundBoard {
  readonly board: Board;
  /** Where its text starts and ends. */
  readonly from: number;
  readonly to: number;
}

interface Row {
  readonly tiles: readonly number[];
  /** Where on its line each cell ends. */
  readonly ends: readonly number[];
  readonly from: number;
  readonly to: number;
}

function* rowsIn(text: string, size: Size): Generator<Row> {
  const cells = cellCount(size);
  // Up to 10 cells, `123` is three tiles.
  const unpacked = (word: string): string[] =>
    cells <= 10 && (word.length === cells || word.length === size.columns) ? [...word] : [word];
  for (const { 0: written, index: from } of text.matchAll(ROW_OR_PACKED)) {
    // Frames, and rules between rows, are made of signs that could be blanks.
    if (!/\d/.test(written)) continue;
    const margin = from - text.slice(Math.max(0, from - 200), from).search(/[^\n]*$/) - Math.max(0, from - 200);
    const words = /^[\dx_*]+$/.test(written) ? [{ 0: written, index: 0 }] : [...written.matchAll(CELLS)];
    const parts = words.flatMap(({ 0: word, index }) =>
      (word.includes('.') ? [word] : unpacked(word)).map((part) => ({ part, end: margin + index + word.length })),
    );
    // Some programs call the blank 9.
    const tiles = parts.map(({ part }) => (Number(part) === cells ? 0 : Number(part) || 0));
    const row = { tiles, ends: parts.map(({ end }) => end), from, to: from + written.length };
    if (tiles.length % cells !== 0) yield row;
    else
      for (let first = 0; first < tiles.length; first += cells)
        yield { ...row, tiles: tiles.slice(first, first + cells) };
  }
}

/** A row that is one short shows the blank as a space. The cell that a full row has and it lacks is the blank's. */
function withBlank(row: Row, full: Row | undefined): readonly number[] {
  if (!full || row.tiles.length !== full.tiles.length - 1) return row.tiles;
  const misfit = (blank: number): number =>
    row.ends.reduce((sum, end, index) => sum + Math.abs(end - full.ends[index + Number(index >= blank)]), 0);
  const blank = [...full.tiles.keys()].reduce((best, cell) => (misfit(cell) < misfit(best) ? cell : best));
  return row.tiles.toSpliced(blank, 0, 0);
}

/** The ways in which the rows from `first` on may make one board: flat, as a grid, or broken in the wrong places. */
function* layoutsAt(rows: readonly Row[], first: number, size: Size): Generator<[Row[], readonly number[]]> {
  const cells = cellCount(size);
  const head: Row | undefined = rows[first];
  // One number before the tiles is a step's number, or the size.
  if (head && head.tiles.length - cells <= 1) yield [[head], head.tiles.slice(-cells)];
  const grid = rows.slice(first, first + size.rows);
  const full = grid.find(({ tiles }) => tiles.length === size.columns);
  const filled = grid.map((row) => withBlank(row, full));
  if (filled.every(({ length }) => length === size.columns)) yield [grid, filled.flat()];
  const ragged = rows.slice(first, first + size.rows + 1);
  yield [ragged, ragged.flatMap(({ tiles }) => tiles)];
}

/** The board whose first row is `rows[first]`, if there is one, and how many rows it takes. */
function boardAt(text: string, rows: readonly Row[], first: number, size: Size): [FoundBoard, number] | undefined {
  for (const [own, tiles] of layoutsAt(rows, first, size)) {
    if (tiles.length !== cellCount(size) || !isPermutation(tiles)) continue;
    const [{ from }, { to }] = [own[0], own[own.length - 1]];
    const isGuessed = own.some((row) => row.tiles.length < size.columns);
    if (!(isGuessed && GAP.test(text.slice(from, to))))
      return [{ board: withTiles(size, tiles), from, to }, own.length];
  }
  return undefined;
}

export function findBoards(text: string, size: Size): FoundBoard[] {
  const rows = [...rowsIn(text, size)];
  const found: FoundBoard[] = [];
  for (let next = 0; next < rows.length;) {
    const afterSize = rows[next].tiles.join() === String(size.rows) ? boardAt(text, rows, next + 1, size) : undefined;
    const [board, height = 1] = afterSize ?? boardAt(text, rows, next, size) ?? [];
    if (board) found.push(board);
    next += height + Number(afterSize !== undefined);
  }
  return found;
}
