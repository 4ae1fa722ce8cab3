import type { Task } from '../puzzle/board.ts';
import { isSolvable } from '../puzzle/parity.ts';
import { solveByAStar } from './astar.ts';
import { solveByTable } from './distance-table.ts';
import { solveByIda } from './ida.ts';
import { type Algorithm, DEFAULT_MAX_NODES, type Solution } from './solution.ts';

export interface SolverOptions {
  readonly algorithm?: Algorithm;
  /** The search budget for one board. */
  readonly maxNodes?: number;
  readonly jobs?: number;
  readonly signal?: AbortSignal;
}

export async function solveTasks(tasks: readonly Task[], options: SolverOptions = {}): Promise<Solution[]> {
  const solve = { ida: solveByIda, astar: solveByAStar, bfs: solveByTable }[options.algorithm ?? 'ida'];
  return tasks.map((task) =>
    isSolvable(task) ? solve(task, options.maxNodes ?? DEFAULT_MAX_NODES) : { moves: null, nodes: 0 },
  );
}
