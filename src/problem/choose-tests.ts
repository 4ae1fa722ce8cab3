import { readInput } from '../contract/input.ts';
import { at, InputError } from '../core/errors.ts';
import type { BoardLike, OptionsOf, ProblemOptions } from '../core/options.ts';
import { readText } from '../platform/files.ts';
import type { Size, Task } from '../puzzle/board.ts';
import { toBoard } from '../puzzle/board-options.ts';
import { goalOfSize } from '../puzzle/goals.ts';
import { parseBoards } from '../puzzle/parse-list.ts';
import type { SolverOptions } from '../solver/solution.ts';
import { loadProblem, type Problem } from './problem.ts';
import { freshSeed } from './random.ts';
import { generateTests, selectTests, type TestSet, testsFromTasks } from './test-set.ts';

export type TestChoice = Pick<OptionsOf<'judge'>, 'seed' | 'boards' | 'tests'>;

export async function problemFor({ problem: name, requireShortest }: ProblemOptions): Promise<Problem> {
  return withStrictness(await loadProblem(name), requireShortest);
}

export function withStrictness(problem: Problem, requireShortest: boolean | undefined): Problem {
  if (!requireShortest) return problem;
  const groups = problem.groups.map((group) =>
    group.rules ? { ...group, rules: { ...group.rules, shortest: true } } : group,
  );
  return { ...problem, rules: { ...problem.rules, shortest: true }, groups };
}

export async function testsFor(problem: Problem, choice: TestChoice, solver: SolverOptions): Promise<TestSet> {
  const { seed = freshSeed(), boards, tests } = choice;
  const testSet = await (boards === undefined
    ? generateTests(problem, seed, solver)
    : testsFromTasks(problem, seed, await ownTasks(problem, boards), solver));
  return tests?.length ? selectTests(testSet, tests) : testSet;
}

/** Where the problem's input gives a goal, a board may be written `start -> goal`. */
async function ownTasks({ input, goal }: Problem, given: string | readonly BoardLike[]): Promise<Task[]> {
  const size: Size | undefined = input.sizeLine ? undefined : goal;
  const text =
    typeof given === 'string' ? await readText(given) : given.filter((board) => typeof board === 'string').join('\n');
  const source = typeof given === 'string' ? given : 'The list of boards';
  if (input.withGoal && text.includes('->')) return readInput(input, goal, text.replaceAll('->', ']'), source);
  const boards =
    typeof given === 'string'
      ? parseBoards(text, given, size)
      : given.map((board, index) => at(`Board ${index + 1}`, () => toBoard(board, size)));
  if (boards.length === 0) throw new InputError(`${source} holds no board. Add one.`);
  return boards.map((start) => ({ start, goal: at(source, () => goalOfSize(goal, start)) }));
}
