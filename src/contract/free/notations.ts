// Each way of writing a path, as a function that finds every attempt at one in a text.

import { BLANK, type Board, blankCell, cellCount, type Task } from '../../puzzle/board.ts';
import { DIRECTION_NAMES, LETTERS, letterBetween, respell, solves } from '../../puzzle/moves.ts';
import type { Notation, OutputFormat } from '../format.ts';
import type { Attempt } from './attempt.ts';
import { findBoards } from './boards.ts';
import { findLists, type List } from './lists.ts';
import { findRuns } from './runs.ts';

type Finder = (text: string, task: Task, format: OutputFormat) => Attempt[];

const WORD = /\p{L}+/gu;
const CELL = /[([]\s*(\d+)\s*,\s*(\d+)\s*[)\]]/g;
const TILE = /(?<![\w.])\d{1,2}(?!\w|\.\d)/g;

const TILE_SIGN = /\[|\b(tile|slide|path)/i;
const STEP_NUMBER = /\b(step|move) \d+(?=\s*[:.)])/gi;

export function directionsIn(text: string, { words }: OutputFormat): string[] {
  const names = (words ?? DIRECTION_NAMES).map((name) => name.toLowerCase());
  // `MOVE_UP` and `moveUp` name a direction too.
  const parted = text.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ').toLowerCase();
  return (parted.match(WORD) ?? []).flatMap((word) => LETTERS[names.indexOf(word)] ?? []);
}

export function lettersIn(text: string, { letters }: OutputFormat): string[] {
  const ignoresCase = new Set(letters.toLowerCase()).size === letters.length;
  const [wanted, written] = ignoresCase ? [letters.toLowerCase(), text.toLowerCase()] : [letters, text];
  const inClass = RegExp.escape(wanted);
  const runs = written.match(new RegExp(`(?<![\\p{L}${inClass}]|\\p{L}')[${inClass}]+(?![\\p{L}${inClass}])`, 'gu'));
  return [...respell((runs ?? []).join(''), wanted, LETTERS)];
}

function asAttempt({ items, from, isInProse }: List<string>): Attempt {
  return { moves: items.join(''), from, isInProse };
}

/** Follows a list whose items each name the cell that the blank goes to. */
function followed<Item>(start: Board, list: List<Item>, cellOf: (item: Item, tiles: number[]) => number): Attempt {
  const tiles = [...start.tiles];
  let [blank, moves] = [blankCell(start), ''];
  for (const item of list.items) {
    const cell = cellOf(item, tiles);
    const letter = letterBetween(start, blank, cell);
    if (!letter) return { ...list, moves, fault: `Move ${moves.length + 1}, ${item}, is not next to the blank.` };
    [tiles[blank], tiles[cell], blank] = [tiles[cell], BLANK, cell];
    moves += letter;
  }
  return { ...list, moves };
}

/** The text with its boards blanked out, and everything else where it was. */
function withoutBoards(text: string, start: Board): string {
  let [kept, end] = ['', 0];
  for (const { from, to } of findBoards(text, start)) [kept, end] = [(kept + text.slice(end, from)).padEnd(to), to];
  return kept + text.slice(end);
}

const findTiles: Finder = (text, { start }) => {
  const tilesIn = (clause: string): number[] => (clause.match(TILE) ?? []).map(Number);
  const isOfTiles = ({ items }: List<number>): boolean => items.every((tile) => tile > 0 && tile < cellCount(start));
  // In prose, a lone number is a count or a time, unless it is said to be a tile.
  const isMeant = ({ items, line, isInProse }: List<number>): boolean =>
    items.length > 1 || !isInProse || TILE_SIGN.test(line);
  const bare = withoutBoards(text, start).replace(STEP_NUMBER, (step) => step.replace(/\d/g, ' '));
  return findLists(bare, tilesIn)
    .filter((list) => isOfTiles(list) && isMeant(list))
    .map((list) => followed(start, list, (tile, tiles) => tiles.indexOf(tile)));
};

/** Rows and columns count from 0 or from 1, and the list may begin with the blank's own cell. */
const findCells: Finder = (text, { start, goal }) => {
  const cellsIn = (clause: string): number[][] =>
    Array.from(clause.matchAll(CELL), (found) => found.slice(1).map(Number));
  return findLists(text, cellsIn).map((list) => {
    const [fromZero, fromOne] = [0, 1].map((first) => {
      const cellOf = ([row, column]: number[]): number =>
        column < first || column - first >= start.columns ? -1 : (row - first) * start.columns + column - first;
      const items = list.items.slice(Number(cellOf(list.items[0]) === blankCell(start)));
      return followed(start, { ...list, items }, cellOf);
    });
    const worth = ({ moves, fault }: Attempt): number =>
      solves({ start, goal }, moves) && !fault ? Number.MAX_VALUE : moves.length;
    return worth(fromOne) > worth(fromZero) ? fromOne : fromZero;
  });
};

export const FINDERS: Readonly<Record<Notation, Finder>> = {
  words: (text, _task, format) => findLists(text, (clause) => directionsIn(clause, format)).map(asAttempt),
  letters: (text, _task, format) => findLists(text, (clause) => lettersIn(clause, format)).map(asAttempt),
  boards: findRuns,
  tiles: findTiles,
  cells: findCells,
};
