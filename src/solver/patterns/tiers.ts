import { cellCount, formatSize, type Size } from '../../puzzle/board.ts';
import { factorial } from '../../puzzle/permutation.ts';

export const MAX_CELLS = 25;
export const MAX_PATTERNS = 6;
const MAX_PATTERN_TILES = 8;
const MAX_TABLE_BYTES = 250e6;

/** A board's tiles, shared out among patterns. Tiles are known by their cells in the goal. */
export interface Partition extends Size {
  readonly blank: number;
  readonly patterns: readonly (readonly number[])[];
}

export function partitionKey({ rows, columns, blank, patterns }: Partition): string {
  return JSON.stringify([rows, columns, blank, patterns]);
}

/** Two maps from the board's cells to the table's. Each keeps neighbours together, and the blank's goal in place. */
export type Views = readonly [readonly number[], readonly number[]];

/** One strength of tables. The costs are rough, in CPU milliseconds, and only decide when it is worth building. */
export interface Tier {
  readonly partition: Partition;
  readonly buildMs: number;
  readonly loadMs: number;
}

/** A letter a pattern, for the goal with the blank last. The strongest for 5x5 is Korf and Felner's (2002). */
const PICTURES: Readonly<Record<string, readonly string[]>> = {
  '4x4': ['abbb aacc aacc acc', 'aaaa aaab cccc ccc', 'aaaa aaaa bbbb bbb'],
  '5x5': ['aabbc aabbc ddecc ddeff eeff', 'aaabb aabbb ccddd ccdde ceee', 'dddcc dddcc bbacc bbaaa bbaa'],
};

/** Other sizes are cut into strips across their shorter side. */
function stripPictures({ rows, columns }: Size): string[] {
  const tiles = rows * columns - 1;
  const placeOf = (cell: number): number =>
    rows < columns ? (cell % columns) * rows + Math.floor(cell / columns) : cell;
  return (tiles <= MAX_PATTERN_TILES ? [tiles] : [4, 6, 7, 8]).map((most) =>
    Array.from({ length: tiles }, (_, cell) => Math.floor(placeOf(cell) / most)).join(''),
  );
}

/** The tiers for goals with the blank on `blank`, weakest first. There are none for a large board. */
export function tiersFor(size: Size, blank: number): Tier[] {
  if (cellCount(size) > MAX_CELLS) return [];
  const tableBlank = viewsFor(size, blank)[0][blank];
  return (PICTURES[formatSize(size)] ?? stripPictures(size)).flatMap((picture) => {
    const partition = partitionFrom(size, tableBlank, [...picture.replaceAll(' ', '')]);
    // A set of cells leaves about two free regions.
    const zonesOf = ({ length }: readonly number[]): number =>
      (2 * factorial(cellCount(size))) / factorial(cellCount(size) - length) / factorial(length);
    const zones = partition.patterns.reduce((sum, pattern) => sum + zonesOf(pattern), 0);
    const bytes = partition.patterns.reduce(
      (sum, pattern) => sum + (zonesOf(pattern) * factorial(pattern.length)) / 8,
      0,
    );
    const loadMs = 20 + bytes / 6e5 + zones / 2e4;
    return bytes > MAX_TABLE_BYTES ? [] : [{ partition, loadMs, buildMs: loadMs + bytes / 1.2e4 + zones / 500 }];
  });
}

/** Slides the blank from the last cell to `blank`. The tiles keep their patterns, which so stay compact. */
function partitionFrom({ rows, columns }: Size, blank: number, letters: string[]): Partition {
  for (let cell = rows * columns - 1; cell !== blank;) {
    const next = cell % columns > blank % columns ? cell - 1 : cell - columns;
    letters[cell] = letters[next];
    letters[next] = '';
    cell = next;
  }
  const patterns = [...new Set(letters.filter(Boolean))].map((name) =>
    [...letters.keys()].filter((cell) => letters[cell] === name),
  );
  return { rows, columns, blank, patterns };
}

/** The first view mirrors the blank's goal into the last quarter, so that mirrored goals share their tables. */
export function viewsFor({ rows, columns }: Size, blank: number): Views {
  const map = (move: (row: number, column: number) => number): number[] =>
    Array.from({ length: rows * columns }, (_, cell) => move(Math.floor(cell / columns), cell % columns));
  const mirror = (flipsRows: boolean, flipsColumns: boolean): number[] =>
    map((row, column) => (flipsRows ? rows - 1 - row : row) * columns + (flipsColumns ? columns - 1 - column : column));
  const first = mirror(2 * Math.floor(blank / columns) < rows - 1, 2 * (blank % columns) < columns - 1);
  const transposed = rows === columns ? [map((row, column) => column * columns + row)] : [];
  const symmetry = [...transposed, mirror(true, false), mirror(false, true)].find(
    (cells) => cells[first[blank]] === first[blank],
  );
  return [first, symmetry ? first.map((cell) => symmetry[cell]) : first];
}
