import type { Contract } from '../contract/contract.ts';
import { referenceOf, type SolvedTask } from '../contract/reference.ts';
import { InputError } from '../core/errors.ts';
import { formatTiles, type Task } from '../puzzle/board.ts';
import { LETTERS, replay } from '../puzzle/moves.ts';
import type { Solution, SolverOptions } from '../solver/solution.ts';
import { solveTasks } from '../solver/solve.ts';

/** Gives each task its reference. */
export async function withReferences(
  contract: Contract,
  tasks: readonly Task[],
  solver: SolverOptions,
): Promise<SolvedTask[]> {
  return referencesFrom(contract, tasks, await solveTasks(tasks, solver), solver);
}

/** The same, where each task has been solved. */
export async function referencesFrom(
  { rules, output }: Contract,
  tasks: readonly Task[],
  solutions: readonly Solution[],
  solver: SolverOptions,
): Promise<SolvedTask[]> {
  const found = solutions.map(({ moves }) => moves);
  const paths = rules.smallest ? await firstInAlphabet(tasks, found, output.letters, solver) : found;
  return tasks.map(({ start, goal }, index) => {
    const shortest = paths[index];
    if (shortest !== null && shortest.length > (rules.maxMoves ?? Number.POSITIVE_INFINITY)) {
      throw new InputError(
        `The board ${formatTiles(start.tiles)} needs ${shortest.length} moves, but the problem allows ${rules.maxMoves}. ` +
          'Use a nearer board, or raise rules.maxMoves.',
      );
    }
    if (shortest !== null && output.answer !== 'moves' && output.countPrefix + shortest.length === output.unsolvable) {
      throw new InputError(
        `The count for the board ${formatTiles(start.tiles)} would be read as output.unsolvable. Choose another word.`,
      );
    }
    return { start, goal, reference: referenceOf(shortest) };
  });
}

/** Turns shortest paths into the first ones in the order of `letters`, by trying each earlier letter at each step. */
async function firstInAlphabet(
  tasks: readonly Task[],
  shortest: readonly (string | null)[],
  letters: string,
  solver: SolverOptions,
): Promise<(string | null)[]> {
  const paths = shortest.slice();
  const order = [...letters].sort().map((letter) => LETTERS[letters.indexOf(letter)]);
  const longest = paths.reduce((most, path) => Math.max(most, path?.length ?? 0), 0);
  for (let step = 0; step < longest; step++) {
    const trials = paths.flatMap((path, index) => {
      if (path === null || step >= path.length) return [];
      // The earliest letter is tried last, so that it has the last word.
      return order
        .slice(0, order.indexOf(path[step]))
        .reverse()
        .flatMap((letter) => {
          const prefix = path.slice(0, step) + letter;
          const { board, made } = replay(tasks[index].start, prefix);
          return made > step ? [{ index, prefix, start: board, goal: tasks[index].goal }] : [];
        });
    });
    (await solveTasks(trials, solver)).forEach(({ moves }, place) => {
      const { index, prefix } = trials[place];
      if (`${prefix}${moves}`.length === paths[index]?.length) paths[index] = prefix + moves;
    });
  }
  return paths;
}
