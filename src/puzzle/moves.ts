import { BLANK, type Board, blankCell, cellCount, type Size, sameTiles, type Task, withTiles } from './board.ts';

/** The blank's moves. A direction is an index into this, and `direction ^ 1` is its opposite. */
export const LETTERS = 'udlr';
export const DIRECTION_NAMES = ['up', 'down', 'left', 'right'] as const;
export const OFF_BOARD = -1;

export function neighbour({ rows, columns }: Size, cell: number, direction: number): number {
  switch (LETTERS[direction]) {
    case 'u':
      return cell >= columns ? cell - columns : OFF_BOARD;
    case 'd':
      return cell < (rows - 1) * columns ? cell + columns : OFF_BOARD;
    case 'l':
      return cell % columns > 0 ? cell - 1 : OFF_BOARD;
    case 'r':
      return cell % columns < columns - 1 ? cell + 1 : OFF_BOARD;
    default:
      return OFF_BOARD;
  }
}

/** `neighbour` for every cell, at `cell * 4 + direction`. */
export function neighbourTable(size: Size): Int8Array {
  return Int8Array.from({ length: cellCount(size) * 4 }, (_, index) => neighbour(size, index >> 2, index & 3));
}

export interface Replay {
  /** Where the legal moves led. */
  readonly board: Board;
  /** How many moves were made. Fewer than were given means that the next one left the board. */
  readonly made: number;
}

export function replay(start: Board, moves: string): Replay {
  const tiles = start.tiles.slice();
  let blank = blankCell(start);
  let made = 0;
  for (; made < moves.length; made++) {
    const next = neighbour(start, blank, LETTERS.indexOf(moves[made]));
    if (next === OFF_BOARD) break;
    tiles[blank] = tiles[next];
    tiles[next] = BLANK;
    blank = next;
  }
  return { board: withTiles(start, tiles), made };
}

/** Respells moves written in the four letters `from` with the four letters `to`. */
export function respell(moves: string, from: string, to: string): string {
  return from === to ? moves : moves.replace(/./gs, (letter) => to[from.indexOf(letter)] ?? letter);
}

/** The letter of the move that takes the blank from one cell to the other, if they are neighbours. */
export function letterBetween(size: Size, from: number, to: number): string | undefined {
  return [...LETTERS].find((_, direction) => to !== OFF_BOARD && neighbour(size, from, direction) === to);
}

/** The letter of the move that turns one board into the other, if there is one. */
export function moveBetween(from: Board, to: Board): string | undefined {
  const letter = letterBetween(from, blankCell(from), blankCell(to));
  return letter && sameTiles(replay(from, letter).board, to) ? letter : undefined;
}

export function neighboursOf(board: Board): Board[] {
  return [...LETTERS].map((letter) => replay(board, letter)).flatMap(({ board: next, made }) => (made ? next : []));
}

export function solves({ start, goal }: Task, moves: string): boolean {
  const { board, made } = replay(start, moves);
  return made === moves.length && sameTiles(board, goal);
}
