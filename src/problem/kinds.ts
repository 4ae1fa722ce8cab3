import { InputError } from '../core/errors.ts';
import { type Board, blankCell, cellCount, formatSize, swapCells } from '../puzzle/board.ts';
import { LETTERS, neighbour, neighboursOf, OFF_BOARD } from '../puzzle/moves.ts';
import { relabel } from '../puzzle/relabel.ts';
import { type DistanceTable, distanceTable, isEnumerable } from '../solver/distance-table.ts';
import { pathCounts } from '../solver/path-counts.ts';
import type { SolverOptions } from '../solver/solution.ts';
import { boardsAtDepths, type DepthRange, reachableDepths, solvableBoards, uniformBoard } from './boards.ts';
import type { Random } from './random.ts';
import type { BoardSource } from './schema.ts';

export interface Draw {
  readonly random: Random;
  readonly goal: Board;
  readonly count: number;
  readonly depth: DepthRange | undefined;
  readonly solver: SolverOptions;
}

/** A way of choosing boards. */
interface Kind {
  readonly requires?: keyof BoardSource;
  readonly allows?: keyof BoardSource;
  readonly isUnsolvable?: boolean;
  /** It chooses among all the boards of the size. */
  readonly enumerates?: boolean;
  draw(draw: Draw): Board[] | Promise<Board[]>;
}

/** Each tricky board is the trickiest of this many. */
const CONTENDERS = 1000;

const times = <T>(count: number, make: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, index) => make(index));

export const KINDS: Readonly<Record<BoardSource['kind'], Kind>> = {
  fixed: { requires: 'boards', draw: () => [] },
  random: {
    requires: 'count',
    allows: 'depth',
    draw: ({ random, goal, count, depth, solver }) => solvableBoards(random, goal, count, depth, solver),
  },
  unsolvable: {
    requires: 'count',
    isUnsolvable: true,
    draw: ({ random, goal, count }) => times(count, () => uniformBoard(random, goal, false)),
  },
  nearest: { draw: ({ goal }) => [goal, ...neighboursOf(goal)] },
  'each-blank': { draw: ({ random, goal }) => withEachBlank(random, goal, true) },
  'each-blank-unsolvable': { isUnsolvable: true, draw: ({ random, goal }) => withEachBlank(random, goal, false) },
  'each-depth': {
    requires: 'depth',
    draw: ({ random, goal, depth, solver }) => {
      const { min, max } = reachableDepths(goal, depth as DepthRange);
      return boardsAtDepths(
        random,
        goal,
        times(max - min + 1, (step) => min + step),
        solver,
      );
    },
  },
  deepest: {
    requires: 'count',
    enumerates: true,
    draw: ({ goal, count }) =>
      fromTable(goal, (table) => times(Math.min(count, table.size), (back) => table.size - 1 - back)),
  },
  tricky: {
    requires: 'count',
    allows: 'depth',
    enumerates: true,
    draw: (draw) => fromTable(draw.goal, (table) => times(draw.count, () => trickyIndex(table, draw))),
  },
  'near-miss': { requires: 'count', isUnsolvable: true, draw: nearMisses },
};

export function checkEnumerable(kind: string, goal: Board): void {
  if (!isEnumerable(goal))
    throw new InputError(`the kind ${kind} needs a board of up to 10 cells, not ${formatSize(goal)}. Use random.`);
}

function fromTable(goal: Board, choose: (table: DistanceTable) => number[]): Board[] {
  const table = distanceTable(goal);
  return choose(table).map((index) => relabel(table.boardAt(index), table.goal, goal));
}

function withEachBlank(random: Random, goal: Board, solvable: boolean): Board[] {
  return times(cellCount(goal), (cell) => {
    let board: Board;
    do board = uniformBoard(random, goal, solvable);
    while (blankCell(board) !== cell);
    return board;
  });
}

/** With few shortest paths and many nearly shortest, a search that is slightly wrong has little chance of luck. */
function trickyIndex(table: DistanceTable, { random, goal, depth }: Draw): number {
  const { shortest, nearlyShortest } = pathCounts(table);
  const { min, max } = reachableDepths(goal, depth ?? { min: 0, max: table.maxDepth });
  const contenders = times(CONTENDERS, () => random.between(table.layerStarts[min], table.layerStarts[max + 1] - 1));
  const trickiness = (index: number): number => nearlyShortest[index] / shortest[index];
  return contenders.reduce((best, index) => (trickiness(index) > trickiness(best) ? index : best));
}

/** The goal with two neighbouring tiles swapped. The last pair and the first come first, where loops end too soon. */
function nearMisses({ random, goal, count }: Draw): Board[] {
  const pairs = [...goal.tiles.keys()].flatMap((cell) =>
    ['d', 'r'].map((letter) => [cell, neighbour(goal, cell, LETTERS.indexOf(letter))]),
  );
  const usable = pairs.filter((pair) => !pair.includes(OFF_BOARD) && !pair.includes(blankCell(goal)));
  const ends = [usable[usable.length - 1], usable[1]];
  const order = [...new Set([...ends, ...random.shuffled(usable)])];
  return times(count, (index) => swapCells(goal, order[index % order.length][0], order[index % order.length][1]));
}
