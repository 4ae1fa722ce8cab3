import { setImmediate } from 'node:timers/promises';
import { blankCell, formatSize, type Task } from '../puzzle/board.ts';
import { isSolvable } from '../puzzle/parity.ts';
import { solveByAStar } from './astar.ts';
import { solveByTable } from './distance-table.ts';
import { solveByIda } from './ida.ts';
import { DEFAULT_MAX_NODES, type Solution, type SolverOptions } from './solution.ts';

const UNSOLVABLE: Solution = { moves: null, nodes: 0 };

/** Shortest paths, in the order of `tasks`. Which of several shortest paths is found can depend on the tables at hand. */
export async function solveTasks(tasks: readonly Task[], options: SolverOptions = {}): Promise<Solution[]> {
  const solutions = tasks.map(() => UNSOLVABLE);
  const groups = new Map<string, number[]>();
  let group: number[] = [];
  tasks.forEach((task, index) => {
    if (index === 0 || task.goal !== tasks[index - 1].goal) {
      const key = `${formatSize(task.goal)} ${blankCell(task.goal)}`;
      group = groups.getOrInsert(key, []);
    }
    if (isSolvable(task)) group.push(index);
  });
  for (const indexes of groups.values()) {
    if (indexes.length === 0) continue;
    const found = await solveAlike(
      indexes.map((index) => tasks[index]),
      options,
    );
    indexes.forEach((index, place) => {
      solutions[index] = found[place];
    });
  }
  return solutions;
}

async function solveAlike(tasks: readonly Task[], options: SolverOptions): Promise<Solution[]> {
  const { algorithm = 'ida', maxNodes = DEFAULT_MAX_NODES, signal } = options;
  if (algorithm === 'ida') return solveByIda(tasks, options);
  const solutions: Solution[] = [];
  for (const task of tasks) {
    solutions.push(algorithm === 'astar' ? solveByAStar(task, maxNodes) : solveByTable(task));
    await setImmediate();
    signal?.throwIfAborted();
  }
  return solutions;
}
