import { InputError } from '../core/errors.ts';
import { plural, quoted } from '../core/wording.ts';
import { BLANK, type Board, cellCount, formatSize, MAX_SIDE, type Size, withTiles } from './board.ts';

export function parseSize(text: string): Size {
  const [rows, columns] = (/^\s*(\d+)\s*[x×*]\s*(\d+)\s*$/i.exec(text) ?? []).slice(1).map(Number);
  if (!(isSide(rows) && isSide(columns))) {
    throw new InputError(`${quoted(text)} is not a size. Write rows x columns, from 2x2 to ${MAX_SIDE}x${MAX_SIDE}.`);
  }
  return { rows, columns };
}

export function isSide(length: number): boolean {
  return Number.isInteger(length) && length >= 2 && length <= MAX_SIDE;
}

const WORD = /[^\s,;:/|()[\]{}"']+/g;
const COMPACT_BOARD = /^[\dxX]{4,10}$/;
const TILE = /^(\d+(\.0+)?|[xX_])$/;

/** The words of a board or of one of its rows, whatever separates them. `12345678x` is nine words. */
export function wordsOf(text: string): string[] {
  const words = text.match(WORD) ?? [];
  return words.length === 1 && isCompactBoard(words[0]) ? [...words[0]] : words;
}

/** A short run of digits that is no board is a number, such as a count of 1000. */
function isCompactBoard(word: string): boolean {
  return COMPACT_BOARD.test(word) && (word.length > 6 || /x/i.test(word) || isPermutation([...word].map(Number)));
}

export function isTile(word: string): boolean {
  return TILE.test(word);
}

export function tileOf(word: string): number {
  if (!isTile(word)) throw new InputError(`${quoted(word)} is not a tile. Use numbers, and x or 0 for the blank.`);
  return Number(word) || BLANK;
}

/** One board as a person types it. Without `size` it must be square. */
export function parseBoard(text: string, size?: Size): Board {
  return boardOf(wordsOf(text).map(tileOf), size);
}

/** Checks that `tiles` hold each tile once. */
export function boardOf(tiles: readonly number[], size: Size = squareSize(tiles.length)): Board {
  if (tiles.length !== cellCount(size)) {
    throw new InputError(
      `a ${formatSize(size)} board has ${cellCount(size)} tiles, counting the blank, but this has ${tiles.length}.`,
    );
  }
  if (!isPermutation(tiles)) throw new InputError(describeWrongTiles(tiles));
  return withTiles(size, tiles);
}

const seen = new Uint8Array(MAX_SIDE * MAX_SIDE);

export function isPermutation(tiles: readonly number[]): boolean {
  seen.fill(0);
  for (const tile of tiles) {
    if (!isTileOf(tiles, tile) || seen[tile] !== 0) return false;
    seen[tile] = 1;
  }
  return true;
}

function isTileOf(tiles: readonly number[], tile: number): boolean {
  return Number.isInteger(tile) && tile >= 0 && tile < tiles.length;
}

function squareSize(cells: number): Size {
  const side = Math.sqrt(cells);
  if (isSide(side)) return { rows: side, columns: side };
  throw new InputError(
    (option) =>
      `found ${plural(cells, 'tile')}, which is no square board from 2x2 to ${MAX_SIDE}x${MAX_SIDE}. ` +
      `Check the count, with the blank, or give ${option('size')} for a rectangle.`,
  );
}

function describeWrongTiles(tiles: readonly number[]): string {
  const name = (tile: number | undefined): string => (tile === BLANK ? 'the blank' : `tile ${tile}`);
  const missing = `${name([...tiles.keys()].find((tile) => !tiles.includes(tile)))} is missing`;
  const stray = tiles.find((tile) => !isTileOf(tiles, tile));
  const repeated = tiles.find((tile, cell) => tiles.indexOf(tile) !== cell);
  const fault = stray === undefined ? `${name(repeated)} is repeated` : `there is no tile ${stray}`;
  return `${fault}, and ${missing}. Use 1 to ${tiles.length - 1} and the blank (x or 0), once each.`;
}
