import type { BoardLike, BoardOptions } from '../core/options.ts';
import { readText } from '../platform/files.ts';
import type { Board } from '../puzzle/board.ts';
import { goalOf, toTasks } from '../puzzle/board-options.ts';
import { parseBoards } from '../puzzle/parse-list.ts';
import type { SolverOptions } from '../solver/solution.ts';
import { solveTasks } from '../solver/solve.ts';

export interface SolveOptions extends BoardOptions, SolverOptions {}

export interface SolveResult {
  readonly board: readonly number[];
  readonly solvable: boolean;
  readonly length: number | null;
  readonly moves: string | null;
  /** How many boards the search expanded. */
  readonly nodes: number;
}

/** Shortest answers, in the order of `boards`. */
export async function solveAll(boards: readonly BoardLike[], options: SolveOptions = {}): Promise<SolveResult[]> {
  const tasks = toTasks(boards, options);
  return (await solveTasks(tasks, options)).map(({ moves, nodes }, index) => ({
    board: tasks[index].start.tiles,
    solvable: moves !== null,
    length: moves?.length ?? null,
    moves,
    nodes,
  }));
}

/** The boards in a file. `-` is standard input. */
export async function readBoards(path: string, options: BoardOptions): Promise<Board[]> {
  const goal = goalOf(options);
  return parseBoards(await readText(path), path === '-' ? 'Standard input' : path, goal);
}
