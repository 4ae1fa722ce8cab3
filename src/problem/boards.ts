import { InputError } from '../core/errors.ts';
import { quoted } from '../core/wording.ts';
import { type Board, blankCell, formatSize, swapCells, withTiles } from '../puzzle/board.ts';
import { isSolvable } from '../puzzle/parity.ts';
import { relabel } from '../puzzle/relabel.ts';
import { distanceTable, isEnumerable } from '../solver/distance-table.ts';
import type { SolverOptions } from '../solver/solution.ts';
import { walkToDepths } from './deep-walk.ts';
import type { Random } from './random.ts';

const DIAMETERS: Readonly<Record<string, number>> = { '3x4': 53, '4x3': 53, '4x4': 80 };
/** Far beyond what can be proved on any size. */
const MAX_DEPTH = 250;

export interface DepthRange {
  readonly min: number;
  readonly max: number;
}

export function parseDepth(depth: string | number): DepthRange {
  const [, min, max = min] = /^(\d+)(?:\s*(?:\.\.|-)\s*(\d+))?$/.exec(String(depth).trim()) ?? [];
  if (!(Number(min) <= Number(max))) {
    throw new InputError(`${quoted(String(depth))} is not a depth. Write a number, or a rising range such as 10..20.`);
  }
  return { min: Number(min), max: Number(max) };
}

export function shuffledBoard(random: Random, like: Board): Board {
  return withTiles(like, random.shuffled(like.tiles));
}

/** Swapping the first two tiles pairs each solvable board with one unsolvable board. */
export function twinOf(board: Board): Board {
  const [a, b] = [0, 1, 2].filter((cell) => cell !== blankCell(board));
  return swapCells(board, a, b);
}

/** Uniform over the solvable boards, or over the unsolvable ones. */
export function uniformBoard(random: Random, goal: Board, solvable: boolean): Board {
  const start = shuffledBoard(random, goal);
  return isSolvable({ start, goal }) === solvable ? start : twinOf(start);
}

/** `range`, less the depths that no board has. */
export function reachableDepths(goal: Board, range: DepthRange): DepthRange {
  const maxDepth = isEnumerable(goal) ? distanceTable(goal).maxDepth : (DIAMETERS[formatSize(goal)] ?? MAX_DEPTH);
  if (range.min > maxDepth) {
    throw new InputError(
      `${range.min} moves is too deep for ${formatSize(goal)}. Give a depth of at most ${maxDepth}.`,
    );
  }
  return { min: range.min, max: Math.min(range.max, maxDepth) };
}

/** A board at each of `depths`, uniform over the boards at that depth if the size is small enough to list. */
export async function boardsAtDepths(
  random: Random,
  goal: Board,
  depths: readonly number[],
  solver: SolverOptions,
): Promise<Board[]> {
  if (!isEnumerable(goal)) return walkToDepths(random, goal, depths, solver);
  const table = distanceTable(goal);
  return depths.map((depth) => {
    const index = random.between(table.layerStarts[depth], table.layerStarts[depth + 1] - 1);
    return relabel(table.boardAt(index), table.goal, goal);
  });
}

/** Solvable boards: uniform, or with each depth of `range` equally likely. */
export async function solvableBoards(
  random: Random,
  goal: Board,
  count: number,
  range: DepthRange | undefined,
  solver: SolverOptions,
): Promise<Board[]> {
  if (!range) return Array.from({ length: count }, () => uniformBoard(random, goal, true));
  const { min, max } = reachableDepths(goal, range);
  const depths = Array.from({ length: count }, () => random.between(min, max));
  return boardsAtDepths(random, goal, depths, solver);
}
