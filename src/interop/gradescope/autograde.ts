import { join } from 'node:path';
import { diagnosticOf } from '../../core/diagnostic-errors.ts';
import { diagnostic } from '../../core/diagnostics.ts';
import { InputError } from '../../core/errors.ts';
import { withLocalEngine } from '../../judge/engine.ts';
import { readOwnJson, writeOutput } from '../../platform/files.ts';
import { useThrowawayCache } from '../../platform/paths.ts';
import type { TestSet } from '../../problem/test-set.ts';
import { renderGradescope } from '../../report/gradescope.ts';
import { forStudent } from '../../results/for-student.ts';
import { reportOf } from '../../results/report.ts';
import type { Findings, Report } from '../../results/report-schema.ts';
import { resultOf, untested, withDiagnostics } from '../../results/result.ts';
import { listPath, takeIn } from '../../submission/intake.ts';
import { type Deadline, deadlineIn, examineInTime } from './deadline.ts';
import { TESTS_FILE } from './paths.ts';

const NAME = 'submission';

/** Judges the submission in a folder laid out as Gradescope's /autograder, and writes the result there. */
export async function autograde(root: string, seconds: number, signal: AbortSignal): Promise<Report> {
  const deadline = deadlineIn(seconds, signal);
  const testSet = storedTests(join(root, 'source'));
  useThrowawayCache();
  const report = await judgeFolder(join(root, NAME), testSet, deadline).catch((error: unknown) => {
    signal.throwIfAborted();
    return reportOf(testSet, 'none', [resultOf(NAME, untested(testSet, 'JE', diagnosticOf(error)), testSet.groups)]);
  });
  await writeOutput(join(root, 'results', 'results.json'), renderGradescope(forStudent(report, report.submissions[0])));
  return report;
}

function storedTests(source: string): TestSet {
  const path = join(source, TESTS_FILE);
  const stored = readOwnJson<TestSet>(path);
  if (!stored) throw new InputError(`${path} is missing or damaged. Export the autograder again.`);
  const { problem, groups, tests } = stored;
  const hidden = new Set(groups.filter((group) => group.hidden).map(({ name }) => name));
  return {
    ...stored,
    problem: { ...problem, path: join(source, problem.path) },
    // Hidden tests run last, so that a program cannot save their boards and print them in a visible one.
    tests: [...tests].sort((a, b) => Number(hidden.has(a.group)) - Number(hidden.has(b.group))),
  };
}

function judgeFolder(folder: string, testSet: TestSet, deadline: Deadline): Promise<Report> {
  const refusal = (error: unknown): Findings => {
    if (!(error instanceof InputError)) throw error;
    return withDiagnostics([diagnostic('submit-one-program', {})], untested(testSet, 'SKIP', diagnosticOf(error)));
  };
  // One job, since the container's memory may hold only one program.
  return withLocalEngine(
    testSet.problem,
    async () => testSet,
    { jobs: 1, spareUser: true },
    async (engine) => {
      const isolation = await engine.judge.isolation();
      const findings = await takeIn(NAME, listPath(folder))
        .then((submission) => examineInTime(engine, submission, deadline))
        .catch(refusal);
      return reportOf(testSet, isolation, [resultOf(NAME, findings, testSet.groups)]);
    },
  );
}
