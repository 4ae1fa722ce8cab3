import { InputError } from '../errors.ts';
import type { Contract } from '../format/rules.ts';
import type { SolvedTask } from '../format/write-answers.ts';
import { formatTiles, type Task } from '../puzzle/board.ts';
import type { SolverOptions } from '../solver/solution.ts';
import { solveTasks } from '../solver/solve.ts';

/** Gives each task the reference's answer. */
export async function withAnswers(
  { rules }: Contract,
  tasks: readonly Task[],
  solver: SolverOptions,
): Promise<SolvedTask[]> {
  const solutions = await solveTasks(tasks, solver);
  return tasks.map(({ start, goal }, index) => {
    const shortest = solutions[index].moves;
    if (shortest !== null && shortest.length > (rules.maxMoves ?? Number.POSITIVE_INFINITY)) {
      throw new InputError(
        `The board ${formatTiles(start.tiles)} needs ${shortest.length} moves, but the problem allows ${rules.maxMoves}. ` +
          'Use a nearer board, or raise rules.maxMoves.',
      );
    }
    return { start, goal, shortest };
  });
}
