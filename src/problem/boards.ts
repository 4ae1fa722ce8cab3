import { InputError } from '../errors.ts';
import { type Board, blankCell, formatSize, swapCells, withTiles } from '../puzzle/board.ts';
import { isSolvable } from '../puzzle/parity.ts';
import { relabel } from '../puzzle/relabel.ts';
import { distanceTable } from '../solver/distance-table.ts';
import type { SolverOptions } from '../solver/solve.ts';
import { quoted } from '../wording.ts';
import type { Random } from './random.ts';

export interface DepthRange {
  readonly min: number;
  readonly max: number;
}

export function parseDepth(depth: string | number): DepthRange {
  const [, min, max = min] = /^\s*(\d+)\s*(?:(?:\.\.|-)\s*(\d+))?\s*$/.exec(String(depth)) ?? [];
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
  const { maxDepth } = distanceTable(goal);
  if (range.min > maxDepth) {
    throw new InputError(`No ${formatSize(goal)} board needs ${range.min} moves. Give a depth of at most ${maxDepth}.`);
  }
  return { min: range.min, max: Math.min(range.max, maxDepth) };
}

/** A board at each of `depths`, uniform over the boards at that depth. */
export async function boardsAtDepths(
  random: Random,
  goal: Board,
  depths: readonly number[],
  _solver: SolverOptions,
): Promise<Board[]> {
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
