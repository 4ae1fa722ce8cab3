import { existsSync, readdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { at, InputError } from '../core/errors.ts';
import { grouped, quoted } from '../core/wording.ts';
import { isFolder, readText } from '../platform/files.ts';
import { parseJson } from '../platform/json.ts';
import { PACKAGE_ROOT } from '../platform/paths.ts';
import { type Board, cellCount, sameSize, standardGoal } from '../puzzle/board.ts';
import { goalOfSize, parseGoal } from '../puzzle/goals.ts';
import { parseSize } from '../puzzle/parse.ts';
import { checkContract } from './check-contract.ts';
import { OWN_BOARDS, partOf } from './parts.ts';
import { validateProblem } from './problem.validator.ts';
import { type Group, MAX_BOARDS, type ProblemFile } from './schema.ts';
import { checkSource, textOfBoard } from './sources.ts';

const DEFAULT_PROBLEM = 'eight';
export const PROBLEM_FILE = 'problem.json';
const BUNDLED = join(PACKAGE_ROOT, 'problems');

/** A checked problem file, with its defaults filled in. It is plain data. */
export type Problem = ProblemFile & {
  readonly goal: Board;
  /** The file that it came from. */
  readonly path: string;
};

/** A bundled problem cannot change, and the library's `check` asks for one on every call. */
const loadedByName = new Map<string, Problem>();

/** The copy of tilejudge in a students' kit has none. */
export function bundledProblems(): string[] {
  return (isFolder(BUNDLED) ? readdirSync(BUNDLED) : []).filter((name) =>
    existsSync(join(BUNDLED, name, PROBLEM_FILE)),
  );
}

export function isBundled(problem: Problem): boolean {
  return dirname(dirname(problem.path)) === BUNDLED;
}

/** Takes a bundled name, a problem's folder, or its file. */
export async function loadProblem(nameOrPath = DEFAULT_PROBLEM): Promise<Problem> {
  const problem = loadedByName.get(nameOrPath) ?? (await readProblem(locate(nameOrPath)));
  if (isBundled(problem) && problem.name === nameOrPath) loadedByName.set(nameOrPath, problem);
  return problem;
}

async function readProblem(path: string): Promise<Problem> {
  return problemOf(parseJson(await readText(path), path, validateProblem), path);
}

/** Checks what the schema cannot. */
export function problemOf(file: ProblemFile, path: string): Problem {
  const size = at(`${path}, at board.size`, () => parseSize(file.board.size));
  const { goal: typed } = file.board;
  const goal = typed ? at(`${path}, at board.goal`, () => parseGoal(textOfBoard(typed), size)) : standardGoal(size);
  const problem = { ...file, goal, path: resolve(path) };
  at(path, () => checkWhole(problem));
  problem.groups.forEach((group, index) => {
    at(`${path}, at groups[${index}]`, () => checkGroup(problem, group));
    group.boards.forEach((source, sourceIndex) => {
      at(`${path}, at groups[${index}].boards[${sourceIndex}]`, () =>
        checkSource(partOf(problem, group.name), groupGoal(problem, group), source),
      );
    });
  });
  return problem;
}

export function groupGoal({ goal, input }: Problem, group: Group): Board {
  const size = group.size ? parseSize(group.size) : goal;
  // Where the input gives each board a goal of its own, the problem's need not fit.
  return input.withGoal && !sameSize(goal, size) ? standardGoal(size) : goalOfSize(goal, size);
}

function locate(nameOrPath: string): string {
  const bundled = bundledProblems();
  if (bundled.includes(nameOrPath.toLowerCase())) return join(BUNDLED, nameOrPath.toLowerCase(), PROBLEM_FILE);
  if (isFolder(nameOrPath)) return join(nameOrPath, PROBLEM_FILE);
  if (existsSync(nameOrPath)) return nameOrPath;
  throw new InputError(
    `There is no problem ${quoted(nameOrPath, 200)}. Give a problem's folder, or one of: ${bundled.join(', ')}.`,
  );
}

function checkWhole(problem: Problem): void {
  const { groups } = problem;
  checkContract(problem, problem.goal);
  const total = groups.flatMap((group) => group.boards).reduce((sum, source) => sum + (source.count ?? 1), 0);
  if (total > MAX_BOARDS) throw new InputError(`the groups have over ${grouped(MAX_BOARDS)} boards. Lower the counts.`);
}

function checkGroup(problem: Problem, group: Group): void {
  const { input, groups } = problem;
  const goal = groupGoal(problem, group);
  if (groups.find(({ name }) => name.toLowerCase() === group.name.toLowerCase()) !== group) {
    throw new InputError(`another group is called ${quoted(group.name)}. Rename one.`);
  }
  if (group.boardsPerTest > 1 && input.cases === 'single') {
    throw new InputError(
      'boardsPerTest needs an input of several boards. Set input.cases to "until-end" or "counted".',
    );
  }
  const part = partOf(problem, group.name);
  if (part !== problem && group.name === OWN_BOARDS)
    throw new InputError(`a group with terms of its own cannot be called ${quoted(OWN_BOARDS)}. Rename it.`);
  if (Boolean(part.call?.function) !== Boolean(problem.call?.function))
    throw new InputError(
      "a group can call a function only if the problem does. Give the problem's main call in call.function.",
    );
  checkContract(part, goal);
  if (!sameSize(goal, problem.goal) && !input.sizeLine && !part.call) {
    throw new InputError("a program cannot tell that this group's size differs. Set input.sizeLine to true.");
  }
  if (input.layout === 'compact' && cellCount(goal) > 10) {
    throw new InputError('tiles above 9 need spaces between them. Set input.layout to "line" or "grid".');
  }
}
