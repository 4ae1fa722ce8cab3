import { resolve } from 'node:path';
import { pathOf, referenceOf } from '../../contract/reference.ts';
import { InputError, messageOf } from '../../core/errors.ts';
import { fingerprint } from '../../platform/hash.ts';
import { termsOf } from '../../problem/parts.ts';
import { loadProblem, PROBLEM_FILE, type Problem } from '../../problem/problem.ts';
import { problemCopy } from '../../problem/support.ts';
import { generateTests, type Test, type TestSet, testGroupsOf } from '../../problem/test-set.ts';
import { sameTiles, type Task } from '../../puzzle/board.ts';
import { goalOfSize } from '../../puzzle/goals.ts';
import type { SolverOptions } from '../../solver/solution.ts';
import type { GradingFolder } from './grading-folder.ts';
import type { GradingRecord } from './record-schema.ts';
import type { Transaction } from './transaction.ts';

const PROBLEM_FOLDER = 'problem';
const TESTS_FILE = 'tests.json';

interface StoredTest extends Omit<Test, 'cases'> {
  readonly cases: readonly (Task & { readonly shortest: string | null })[];
}

interface StoredTests {
  readonly origin: string;
  readonly tests: readonly StoredTest[];
}

function toStored(test: Test): StoredTest {
  return { ...test, cases: test.cases.map((task) => ({ start: task.start, goal: task.goal, shortest: pathOf(task) })) };
}

function fromStored(test: StoredTest): Test {
  return { ...test, cases: test.cases.map(({ shortest, ...task }) => ({ ...task, reference: referenceOf(shortest) })) };
}

/** Names all that the tests are made from. */
function originOf(problem: Problem, seed: string): string {
  const { goal, input, output, rules, groups } = problem;
  return fingerprint([
    seed,
    goal,
    input,
    output,
    rules,
    groups.map(({ name, size, boardsPerTest, boards }) => [name, size, boardsPerTest, boards]),
    ...termsOf(problem),
  ]);
}

/** Undefined if the file is missing or damaged. A record of format version 1 has no checksum. */
function readTests(folder: GradingFolder, checksum: string | undefined): StoredTests | undefined {
  const stored = folder.read<StoredTests>(TESTS_FILE);
  const isSound = checksum === undefined ? Array.isArray(stored?.tests) : stored && fingerprint(stored) === checksum;
  if (!isSound && (checksum || folder.has(TESTS_FILE)))
    folder.repairs.add(`${TESTS_FILE} was damaged or missing, and was made again from the seed.`);
  return isSound ? stored : undefined;
}

/** The folder's own tests, unless the seed or what the problem says of its boards has changed. */
export async function classTests(
  folder: GradingFolder,
  problem: Problem,
  { seed, testsChecksum }: GradingRecord,
  solver: SolverOptions,
): Promise<TestSet> {
  const stored = readTests(folder, testsChecksum);
  if (stored?.origin !== originOf(problem, seed) || !stored.tests.every((test) => hasRightGoal(problem, test)))
    return generateTests(problem, seed, solver);
  return { problem, seed, groups: testGroupsOf(problem), tests: stored.tests.map(fromStored) };
}

/** Returns their checksum. */
export async function keepTests(transaction: Transaction, { problem, seed, tests }: TestSet): Promise<string> {
  const stored: StoredTests = { origin: originOf(problem, seed), tests: tests.map(toStored) };
  await transaction.write(TESTS_FILE, JSON.stringify(stored));
  return fingerprint(stored);
}

/** A folder may hold tests in which a group of another size has the standard goal, whatever the problem's is. */
function hasRightGoal({ goal, input }: Problem, { cases: [task] }: StoredTest): boolean {
  return input.withGoal || sameTiles(task.goal, goalOfSize(goal, task.goal));
}

export function keepProblem(transaction: Transaction, problem: Problem): Promise<void> {
  return transaction.writeFolder(PROBLEM_FOLDER, problemCopy(problem));
}

export async function keptProblem(folder: GradingFolder): Promise<Problem> {
  return loadProblem(resolve(folder.path, PROBLEM_FOLDER, PROBLEM_FILE)).catch((error: unknown) => {
    throw new InputError(
      (option) =>
        `${folder.path} has no sound copy of its problem. Grade into it again with ${option('problem')}, which keeps the seed. ${messageOf(error, option)}`,
    );
  });
}
