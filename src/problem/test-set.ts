import { writeInput } from '../contract/input.ts';
import type { SolvedTask } from '../contract/reference.ts';
import { InputError, located } from '../core/errors.ts';
import { fingerprint } from '../platform/hash.ts';
import { remembered } from '../platform/remembered.ts';
import type { Task } from '../puzzle/board.ts';
import type { SolverOptions } from '../solver/solution.ts';
import { solveTasks } from '../solver/solve.ts';
import { isPart, OWN_BOARDS, partOf, termsOf } from './parts.ts';
import { groupGoal, type Problem } from './problem.ts';
import { Random } from './random.ts';
import { referencesFrom, withReferences } from './references.ts';
import type { Group } from './schema.ts';
import { checkAnswerable, drawTasks } from './sources.ts';

export interface TestGroup extends Pick<Group, 'name' | 'points' | 'scoring' | 'hidden'> {
  /** Present if it has a call, rules or limits of its own, so that its boards alone do not repeat its tests. */
  readonly isPart?: boolean;
}

/** One run of a program. */
export interface Test {
  readonly id: string;
  readonly group: string;
  readonly input: string;
  readonly cases: readonly SolvedTask[];
}

/** A problem's tests for one seed, with their answers. It is plain data. */
export interface TestSet {
  readonly problem: Problem;
  readonly seed: string;
  readonly groups: readonly TestGroup[];
  readonly tests: readonly Test[];
}

export async function generateTests(problem: Problem, seed: string, solver: SolverOptions = {}): Promise<TestSet> {
  const byGroup: Task[][] = [];
  for (const group of problem.groups) {
    const drawn: Task[][] = [];
    for (const [index, source] of group.boards.entries()) {
      const tasks = drawTasks(problem, groupGoal(problem, group), source, new Random(seed, group.name, index), solver);
      drawn.push(
        await tasks.catch((error: unknown) => {
          throw located(`${problem.path}, group ${group.name}`, error);
        }),
      );
    }
    // Mixed, so that a program meets each kind of board after each other kind.
    const isMixed = group.boardsPerTest > 1 && group.boards.length > 1;
    byGroup.push(isMixed ? new Random(seed, group.name, 'order').shuffled(drawn.flat()) : drawn.flat());
  }
  // All at once, so that the solver can choose its tables and threads for the whole job.
  const solutions = await solveTasks(byGroup.flat(), solver);
  const tests: Test[][] = [];
  for (const [index, { name, boardsPerTest }] of problem.groups.entries()) {
    const own = solutions.splice(0, byGroup[index].length);
    const solved = await referencesFrom(partOf(problem, name), byGroup[index], own, solver);
    tests.push(intoTests(problem, name, solved, boardsPerTest));
  }
  return { problem, seed, groups: testGroupsOf(problem), tests: tests.flat() };
}

export function testGroupsOf({ groups }: Problem): TestGroup[] {
  return groups.map((group) => {
    const { name, points, scoring, hidden } = group;
    return { name, points, scoring, hidden, ...(isPart(group) && { isPart: true }) };
  });
}

/** The user's own boards in place of the problem's. Where the format allows, they share inputs as its tests do. */
export async function testsFromTasks(
  problem: Problem,
  seed: string,
  tasks: readonly Task[],
  solver: SolverOptions = {},
): Promise<TestSet> {
  for (const task of tasks) checkAnswerable(problem, task);
  const group: TestGroup = { name: OWN_BOARDS, points: 100, scoring: 'per-test', hidden: false };
  const tests = intoTests(problem, group.name, await withReferences(problem, tasks, solver), largestInput(problem));
  return { problem, seed, groups: [group], tests };
}

/** Names the inputs and the rules for answering them, and not the points or the limits. */
export const testsIdOf = remembered(({ problem, tests }: TestSet): string =>
  fingerprint([
    problem.input,
    problem.output,
    problem.rules,
    problem.goal,
    tests.map(({ id, input }) => [id, input]),
    ...termsOf(problem),
  ]),
);

/** The most boards that one of the problem's inputs may hold. */
export function largestInput(problem: Problem): number {
  return Math.max(...problem.groups.map((group) => group.boardsPerTest));
}

export function intoTests(problem: Problem, group: string, solved: readonly SolvedTask[], perTest: number): Test[] {
  const count = Math.ceil(solved.length / perTest);
  const digits = Math.max(2, String(count).length);
  return Array.from({ length: count }, (_, index) => {
    const cases = solved.slice(index * perTest, (index + 1) * perTest);
    const id = `${group}/${String(index + 1).padStart(digits, '0')}`;
    return { id, group, input: writeInput(problem.input, cases), cases };
  });
}

/** Keeps the tests that have one of these ids or are in one of these groups. */
export function selectTests(testSet: TestSet, names: readonly string[]): TestSet {
  const isNamed = (name: string, test: Test): boolean => test.id === name || test.group === name;
  const unknown = names.find((name) => !testSet.tests.some((test) => isNamed(name, test)));
  if (unknown !== undefined) {
    const known = testSet.groups.map((group) => group.name).join(', ');
    throw new InputError(
      `There is no test ${unknown}. Give an id such as ${testSet.tests[0].id}, or a group: ${known}.`,
    );
  }
  const tests = testSet.tests.filter((test) => names.some((name) => isNamed(name, test)));
  return {
    ...testSet,
    tests,
    groups: testSet.groups.filter((group) => tests.some((test) => test.group === group.name)),
  };
}
