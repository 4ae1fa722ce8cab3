import { at, InputError } from '../core/errors.ts';
import { plural } from '../core/wording.ts';
import { type Board, cellCount, type Size } from './board.ts';
import { boardOf, isPermutation, isSide, isTile, tileOf, wordsOf } from './parse.ts';

interface Line {
  readonly number: number;
  readonly tiles: readonly number[];
}

/**
 * The boards in a file as people type them: one a line or as grids, with any separators, comments, blank lines, a
 * title, and a leading count or side length. `source` names the file in errors.
 */
export function parseBoards(text: string, source: string, size?: Size, boardsPerCase = 1): Board[] {
  if (text.includes('\0')) throw new InputError(`${source} is not UTF-8 text. Save it as plain text, in UTF-8.`);
  const lines = tileLines(text, source);
  const boards: Board[] = [];
  let declared: number | undefined;
  for (let next = 0; next < lines.length;) {
    const first = lines[next];
    const following: Line | undefined = lines[next + 1];
    if (first.tiles.length === 1 && following) {
      const isSideLength = following.tiles.length === first.tiles[0];
      if (isSideLength || next === 0) {
        if (!isSideLength) declared = first.tiles[0];
        next++;
        continue;
      }
    }
    const height = heightAt(lines, next, size);
    const rows = height === 1 ? [first] : lines.slice(next, next + height);
    boards.push(
      at(
        () => `${source}, line ${first.number}`,
        () => boardFrom(rows, size),
      ),
    );
    next += height;
  }
  if (declared !== undefined && declared * boardsPerCase !== boards.length) {
    throw new InputError(
      `${source}, line ${lines[0].number}: this line promises ${plural(declared * boardsPerCase, 'board')}, ` +
        `but the file holds ${boards.length}. Correct the line, or remove it.`,
    );
  }
  return boards;
}

/** A spreadsheet's error, such as #N/A or #REF!, is no comment: it stands where a tile should be. */
const COMMENT = /(#(?!N\/A|[A-Z/0]{3,8}[!?])|\/\/|```).*/;

function tileLines(text: string, source: string): Line[] {
  const lines: Line[] = [];
  let number = 0;
  const addLine = (line: string): void => {
    // Breaking at brackets lets a whole JSON list of boards or rows stand on one line.
    for (const part of line.replace(COMMENT, '').split(']')) {
      const words = wordsOf(part);
      if (words.length > 0 && !(lines.length === 0 && isTitle(words))) lines.push({ number, tiles: words.map(tileOf) });
    }
  };
  at(
    () => `${source}, line ${number}`,
    () => {
      for (const line of text.split(/\r\n?|\n/)) {
        number++;
        if (PLAIN_LINE.test(line)) lines.push({ number, tiles: plainTiles(line) });
        else addLine(line);
      }
    },
  );
  return lines;
}

/** The form that `generate` prints. Large files are nearly always in it, and it is read several times as fast. */
const PLAIN_LINE = /^(?:\d\d?|x)(?: (?:\d\d?|x)){1,99}$/;
const [SPACE, ZERO, X] = [...' 0x'].map((character) => character.charCodeAt(0));
const scratch = new Array<number>(100).fill(0);

function plainTiles(line: string): number[] {
  let last = 0;
  scratch[0] = 0;
  for (let index = 0; index < line.length; index++) {
    const code = line.charCodeAt(index);
    if (code === SPACE) scratch[++last] = 0;
    else if (code !== X) scratch[last] = scratch[last] * 10 + code - ZERO;
  }
  return scratch.slice(0, last + 1);
}

function isTitle(words: readonly string[]): boolean {
  return words.filter(isTile).length * 2 <= words.length && words.some((word) => /^(?![xX]\d|[xX]$)\p{L}/u.test(word));
}

function boardFrom(rows: readonly Line[], size: Size | undefined): Board {
  if (rows.length === 1) return boardOf(rows[0].tiles, size);
  const columns = rows[0].tiles.length;
  const uneven = rows.find((row) => row.tiles.length !== columns);
  if (uneven) {
    throw new InputError(
      `this row has ${columns} tiles, but the row on line ${uneven.number} has ${uneven.tiles.length}. ` +
        'Give every row of a grid the same length.',
    );
  }
  return boardOf(
    rows.flatMap((row) => row.tiles),
    size ?? { rows: rows.length, columns },
  );
}

/** The first row of a grid can look like a whole smaller board, but then the next line brings larger tiles. */
function isSmall(line: Line | undefined): boolean {
  return !line || line.tiles.every((tile) => tile < line.tiles.length);
}

/** How many lines the board that starts at `lines[first]` takes. */
function heightAt(lines: readonly Line[], first: number, size: Size | undefined): number {
  const width = lines[first].tiles.length;
  if (size) return width === size.columns && width < cellCount(size) ? size.rows : 1;
  if (!isSide(width) || (isSmall(lines[first]) && isSmall(lines[first + 1]))) return 1;
  const isWhole = (height: number): boolean =>
    first + height <= lines.length && isPermutation(lines.slice(first, first + height).flatMap((line) => line.tiles));
  if (isWhole(width)) return width;
  let height = 1;
  while (isSide(height + 1) && lines[first + height]?.tiles.length === width) height++;
  for (let rows = height; rows > 1; rows--) if (isWhole(rows)) return rows;
  // Nothing fits, so pick the reading that gives the most useful error.
  return width >= 6 || isWhole(1) ? 1 : Math.min(width, lines.length - first);
}
