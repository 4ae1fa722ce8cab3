import { InputError } from '../core/errors.ts';
import {
  BLANK,
  type Board,
  blankCell,
  cellCount,
  formatSize,
  type Size,
  type Task,
  withTiles,
} from '../puzzle/board.ts';
import { LETTERS, neighbourTable, OFF_BOARD, replay } from '../puzzle/moves.ts';
import { factorial, rankOf } from '../puzzle/permutation.ts';
import { plainGoal, relabel } from '../puzzle/relabel.ts';
import type { Solution } from './solution.ts';

const MAX_CELLS = 10;
const UNREACHED = -1;

export function isEnumerable(size: Size): boolean {
  return cellCount(size) <= MAX_CELLS;
}

/** Every solvable board of a small size, nearest first, found by breadth-first search backwards from the goal. */
export class DistanceTable {
  readonly goal: Board;
  /** The index of the first board at each depth, and then the number of boards. */
  readonly layerStarts: number[] = [0];
  readonly size: number;
  /** The board after each move, at `index * 4 + direction`. A move off the board leads to the same one. */
  readonly links: Int32Array;
  private readonly cells: number;
  /** The tiles of board i start at `i * cells`. This is also the search's queue. */
  private readonly boards: Uint8Array;
  private readonly indexByRank: Int32Array;

  constructor(goal: Board) {
    this.goal = goal;
    this.cells = cellCount(goal);
    this.size = factorial(this.cells) / 2;
    this.boards = new Uint8Array(this.size * this.cells);
    this.indexByRank = new Int32Array(factorial(this.cells)).fill(UNREACHED);
    this.links = new Int32Array(this.size * 4).fill(UNREACHED);
    this.boards.set(goal.tiles);
    this.indexByRank[rankOf(goal.tiles)] = 0;
    this.search();
  }

  get maxDepth(): number {
    return this.layerStarts.length - 2;
  }

  boardAt(index: number): Board {
    const tiles: number[] = [];
    for (let cell = 0; cell < this.cells; cell++) tiles.push(this.boards[index * this.cells + cell]);
    return withTiles(this.goal, tiles);
  }

  /** Negative for an unsolvable board. */
  indexOf(board: Board): number {
    return this.indexByRank[rankOf(board.tiles)];
  }

  /** Null for an unsolvable board. */
  distanceOf(board: Board): number | null {
    const index = this.indexOf(board);
    return index === UNREACHED ? null : this.layerStarts.findIndex((start) => start > index) - 1;
  }

  private search(): void {
    const { boards, cells, indexByRank, layerStarts, links } = this;
    const steps = neighbourTable(this.goal);
    const tiles = new Uint8Array(cells);
    let found = 1;
    for (let index = 0; index < found; index++) {
      if (index === layerStarts[layerStarts.length - 1]) layerStarts.push(found);
      let blank = 0;
      for (let cell = 0; cell < cells; cell++) {
        tiles[cell] = boards[index * cells + cell];
        if (tiles[cell] === BLANK) blank = cell;
      }
      for (let direction = 0; direction < 4; direction++) {
        const next = steps[blank * 4 + direction];
        if (next === OFF_BOARD) links[index * 4 + direction] = index;
        // A link to a nearer board was filled in from the other side.
        if (links[index * 4 + direction] !== UNREACHED) continue;
        tiles[blank] = tiles[next];
        tiles[next] = BLANK;
        const rank = rankOf(tiles);
        if (indexByRank[rank] === UNREACHED) {
          for (let cell = 0; cell < cells; cell++) boards[found * cells + cell] = tiles[cell];
          indexByRank[rank] = found++;
        }
        links[index * 4 + direction] = indexByRank[rank];
        links[indexByRank[rank] * 4 + (direction ^ 1)] = index;
        tiles[next] = tiles[blank];
      }
    }
  }
}

const tables = new Map<string, DistanceTable>();

/** The table for the plain goal that `goal` is a relabelling of. */
export function distanceTable(goal: Board): DistanceTable {
  if (!isEnumerable(goal)) {
    throw new InputError(
      (option) =>
        `A breadth-first table holds boards of up to ${MAX_CELLS} cells, not ${formatSize(goal)}. Use ${option('algorithm', 'ida')}.`,
    );
  }
  const key = `${formatSize(goal)} ${blankCell(goal)}`;
  return tables.getOrInsertComputed(key, () => new DistanceTable(plainGoal(goal, blankCell(goal))));
}

/** Walks down the table from a solvable board. */
export function solveByTable({ start, goal }: Task): Solution {
  const table = distanceTable(goal);
  let board = relabel(start, goal, table.goal);
  let moves = '';
  for (let distance = table.distanceOf(board) ?? 0; distance > 0; distance--) {
    for (const letter of LETTERS) {
      const next = replay(board, letter).board;
      if (table.distanceOf(next) !== distance - 1) continue;
      moves += letter;
      board = next;
      break;
    }
  }
  return { moves, nodes: moves.length };
}
