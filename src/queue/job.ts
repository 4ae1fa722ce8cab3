import { writeInput } from '../contract/input.ts';
import type { LimitOptions } from '../core/options.ts';
import { validated } from '../platform/json.ts';
import { validateProblem } from '../problem/problem.validator.ts';
import { type TestSet, testGroupsOf } from '../problem/test-set.ts';
import { boardOf } from '../puzzle/parse.ts';
import type { Language } from '../submission/language-schema.ts';
import type { Project } from '../submission/project.ts';
import type { JobData } from './job-schema.ts';

/** All that a worker needs. The seed and the student's name stay behind. */
export function packJob(
  replyTo: string,
  project: Project,
  { problem, tests }: TestSet,
  { timeLimit, memoryLimit }: LimitOptions,
): JobData {
  const { goal: _goal, path: _path, ...problemFile } = problem;
  const { language, files, diagnostics: _diagnostics, ...plan } = project;
  const { id, timeFactor, memoryAllowanceMb } = language;
  return {
    replyTo,
    language: { id, timeFactor, memoryAllowanceMb },
    files: files.map(({ path, content }) => ({ path, base64: Buffer.from(content).toString('base64') })),
    ...(structuredClone(plan) as Pick<JobData, keyof typeof plan>),
    problem: problemFile,
    tests: tests.map(({ id: testId, group, cases }) => ({
      id: testId,
      group,
      cases,
    })),
    timeLimit,
    memoryLimit,
  };
}

/** `language` is the worker's own entry. The limits are the sender's, so that every worker applies the same. */
export function unpackJob(job: JobData, language: Language): { project: Project; testSet: TestSet } {
  const file = validated(job.problem, "The job's problem", validateProblem);
  const tests = job.tests.map(({ id, group, cases }) => {
    for (const board of cases.flatMap(({ start, goal }) => [start, goal])) boardOf(board.tiles, board);
    return { id, group, cases, input: writeInput(file.input, cases) };
  });
  const problem = { ...file, goal: tests[0].cases[0].goal, path: '' };
  const { timeFactor, memoryAllowanceMb } = job.language;
  const pinned = file.languages[language.id]?.build;
  const { entry, driver, isCalled, sources, includes, used, main, startFolder, imports, values, libraries } = job;
  const project = {
    language: { ...language, timeFactor, memoryAllowanceMb, ...(pinned && { build: [{ command: pinned }] }) },
    files: job.files.map(({ path, base64 }) => ({ path, content: Buffer.from(base64, 'base64') })),
    entry,
    driver,
    isCalled,
    sources,
    includes,
    used,
    main,
    startFolder,
    imports,
    values,
    libraries,
    diagnostics: [],
  };
  return { project, testSet: { problem, seed: '', groups: testGroupsOf(problem), tests } };
}
