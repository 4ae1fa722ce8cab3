import { join } from 'node:path';
import { pathOf, referenceOf } from '../contract/reference.ts';
import { fingerprint } from '../platform/hash.ts';
import { PROBLEM_FILE, type Problem } from '../problem/problem.ts';
import { allSupportFiles } from '../problem/support.ts';
import { generateTests, type Test, type TestSet, testGroupsOf } from '../problem/test-set.ts';
import type { Task } from '../puzzle/board.ts';
import { sameTiles } from '../puzzle/board.ts';
import { goalOfSize } from '../puzzle/goals.ts';
import type { SolverOptions } from '../solver/solution.ts';
import type { GradingFolder } from './grading-folder.ts';

export const PROBLEM_FOLDER = 'problem';
const TESTS_FILE = 'tests.json';

interface StoredTest extends Omit<Test, 'cases'> {
  readonly cases: readonly (Task & { readonly shortest: string | null })[];
}

interface StoredTests {
  /** Names all that the tests were made from. */
  readonly origin: string;
  readonly tests: readonly StoredTest[];
}

function toStored(test: Test): StoredTest {
  return { ...test, cases: test.cases.map((task) => ({ start: task.start, goal: task.goal, shortest: pathOf(task) })) };
}

function fromStored(test: StoredTest): Test {
  return { ...test, cases: test.cases.map(({ shortest, ...task }) => ({ ...task, reference: referenceOf(shortest) })) };
}

/** The folder's own tests, unless the seed or what the problem says of its boards has changed. */
export async function classTests(
  folder: GradingFolder,
  problem: Problem,
  seed: string,
  solver: SolverOptions,
): Promise<TestSet> {
  const { goal, input, output, rules, groups } = problem;
  const origin = fingerprint([
    seed,
    goal,
    input,
    output,
    rules,
    groups.map(({ name, size, boardsPerTest, boards }) => [name, size, boardsPerTest, boards]),
  ]);
  const stored = folder.read<StoredTests>(TESTS_FILE);
  if (stored?.origin === origin && stored.tests.every((test) => hasRightGoal(problem, test)))
    return { problem, seed, groups: testGroupsOf(problem), tests: stored.tests.map(fromStored) };
  const testSet = await generateTests(problem, seed, solver);
  await folder.write(
    TESTS_FILE,
    JSON.stringify({ origin, tests: testSet.tests.map(toStored) } satisfies StoredTests),
    true,
  );
  return testSet;
}

/** A folder may hold tests in which a group of another size has the standard goal, whatever the problem's is. */
function hasRightGoal({ goal, input }: Problem, { cases: [task] }: StoredTest): boolean {
  return input.withGoal || sameTiles(task.goal, goalOfSize(goal, task.goal));
}

/** Keeps the problem as it was used, with its defaults written out. */
export async function keepProblem(folder: GradingFolder, problem: Problem): Promise<void> {
  const { goal: _goal, path: _path, $schema: _schema, ...file } = problem;
  for (const { path, content } of allSupportFiles(problem)) await folder.write(join(PROBLEM_FOLDER, path), content);
  await folder.write(join(PROBLEM_FOLDER, PROBLEM_FILE), `${JSON.stringify(file, null, 2)}\n`);
}
