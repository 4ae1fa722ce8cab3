import { remediesFor } from '../core/diagnostic-errors.ts';
import type { EntryOptions, OptionsOf } from '../core/options.ts';
import { type Engine, withLocalEngine } from '../judge/engine.ts';
import type { ScheduleOptions } from '../judge/schedule.ts';
import { problemFor, testsFor } from '../problem/choose-tests.ts';
import type { TestSet } from '../problem/test-set.ts';
import type { Caller } from '../results/events.ts';
import type { Report, SubmissionResult } from '../results/report-schema.ts';
import { withOwnIsolation } from '../sandbox/own-isolation.ts';
import { readSubmission } from '../submission/intake.ts';
import type { Submission } from '../submission/submission.ts';
import { Baseline, judgeAgainst } from './baseline.ts';

export interface JudgeOptions extends OptionsOf<'judge'>, Caller, Pick<ScheduleOptions, 'isThorough'> {}

/** An engine, with the user's options settled, that can judge the same paths any number of times. */
export interface Practice {
  readonly engine: Engine;
  /** As they were at the start. */
  readonly submissions: readonly Submission[];
  judgeAll(submissions: readonly Submission[], signal: AbortSignal | undefined): Promise<Report>;
}

export function readAll(paths: readonly string[], options: EntryOptions): Promise<Submission[]> {
  return Promise.all(paths.map((path) => readSubmission(path, options)));
}

export async function withPractice<T>(
  paths: readonly string[],
  given: JudgeOptions,
  work: (practice: Practice) => Promise<T>,
): Promise<T> {
  const baseline = given.baseline === undefined ? undefined : await Baseline.load(given.baseline);
  const options = await withOwnIsolation(baseline?.settle(given) ?? given);
  const { failFast, isThorough, onProgress: onEvent, nameOption } = options;
  const problem = await problemFor(options);
  const submissions = await readAll(paths, options);
  const makeTests = (): Promise<TestSet> => testsFor(problem, options, options);
  return withLocalEngine(problem, makeTests, options, async (engine) => {
    // The sandbox and the toolchains get ready while the tests are generated.
    for (const submission of submissions) engine.judge.warmUp(engine.findPrograms(submission).languages);
    const testSet = await engine.tests();
    await engine.judge.isolation();
    baseline?.check(testSet);
    const earlier = new Map(paths.map((name) => [name, baseline?.resultFor(name, paths.length === 1)]));
    const judgeAll: Practice['judgeAll'] = (all, signal) => {
      const settings = { failFast, isThorough, signal, onEvent, remedies: remediesFor(nameOption) };
      return engine.submitAll(all, settings, (submission) => {
        const submit = (knownFailures?: ReadonlySet<string>): Promise<SubmissionResult> =>
          engine.submit(submission, { ...settings, knownFailures });
        const before = earlier.get(submission.name);
        return before ? judgeAgainst(before, submit) : submit();
      });
    };
    return work({ engine, submissions, judgeAll });
  });
}

/** Judges files, archives or folders, always afresh. Only bad input and a broken set-up throw. */
export function judge(paths: string | readonly string[], options: JudgeOptions = {}): Promise<Report> {
  return withPractice([paths].flat(), options, ({ judgeAll, submissions }) => judgeAll(submissions, options.signal));
}
