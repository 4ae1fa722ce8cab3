import { remediesFor } from '../core/diagnostic-errors.ts';
import { InputError } from '../core/errors.ts';
import type { OptionsOf, ProblemOptions } from '../core/options.ts';
import { withLocalEngine } from '../judge/engine.ts';
import { loadProblem } from '../problem/problem.ts';
import { samplesFolder, samplesOf } from '../problem/samples.ts';
import { generateTests, type TestSet } from '../problem/test-set.ts';
import type { Caller } from '../results/events.ts';
import type { Report, SubmissionResult, TestResult, Verdict } from '../results/report-schema.ts';
import { timeOf } from '../results/verdicts.ts';
import { withOwnIsolation } from '../sandbox/own-isolation.ts';
import { readSubmission } from '../submission/intake.ts';

/** An accepted sample should need at most this share of its limit, and one that is too slow at least that. */
const SAFELY_FAST = 0.5;
const SAFELY_SLOW = 1.4;
const SUGGESTED_MARGIN = 3;

export interface VerifyOptions extends OptionsOf<'verify'>, Pick<ProblemOptions, 'problem'>, Caller {}

export interface VerifiedSample {
  readonly name: string;
  readonly expected: Verdict;
  readonly verdict: Verdict;
  /** The share of its time limit that its slowest test took. */
  readonly timeShare: number;
}

export interface Verification {
  readonly samples: readonly VerifiedSample[];
  /** What must be put right. */
  readonly faults: readonly string[];
  readonly timeSeconds: number;
  readonly suggestedSeconds: number | null;
  readonly report: Report;
}

/** A time limit for a solver that needs this long, in half seconds. */
export function suggestedSeconds(needed: number): number {
  return Math.ceil(needed * SUGGESTED_MARGIN * 2) / 2;
}

function timeShare({ tests, timeLimitMs = 1 }: SubmissionResult): number {
  // A run that was stopped for idling would be too slow under any limit.
  const shareOf = (test: TestResult): number => timeOf(test) / (test.timeLimitMs ?? timeLimitMs);
  const isIdle = tests.some((test) => test.verdict === 'TLE' && shareOf(test) < 1);
  return isIdle ? SAFELY_SLOW : tests.reduce((most, test) => Math.max(most, shareOf(test)), 0);
}

/** Checks a problem's file, its samples, and its time limit against them. */
export async function verify(options: VerifyOptions): Promise<Verification> {
  const problem = await loadProblem(options.problem);
  const expected = samplesOf(problem);
  if (!expected.some(({ verdict }) => verdict === 'AC')) {
    throw new InputError(
      `${problem.path} is valid, but has no accepted sample to test it with. Put a solver in ${samplesFolder(problem)}/accepted/.`,
    );
  }
  const { seed = 'verify', jobs, signal, onProgress, nameOption } = options;
  const submissions = await Promise.all(expected.map(({ path }) => readSubmission(path)));
  const makeTests = (): Promise<TestSet> => generateTests(problem, seed, { jobs, signal, onProgress });
  const report = await withLocalEngine(problem, makeTests, await withOwnIsolation(options), (engine) =>
    engine.submitAll(submissions, { failFast: true, signal, onEvent: onProgress, remedies: remediesFor(nameOption) }),
  );
  const samples = report.submissions.map((result, index) => ({
    name: result.name.slice(samplesFolder(problem).length + 1),
    expected: expected[index].verdict,
    verdict: result.verdict,
    timeShare: timeShare(result),
  }));
  const percent = (share: number): string => `${Math.round(share * 100)}% of its time limit`;
  const faults = samples.flatMap(({ name, expected: wanted, verdict, timeShare: share }, index) => {
    const { message, tests } = report.submissions[index];
    const why = message ?? tests.find((test) => test.verdict === verdict)?.message ?? '';
    if (verdict !== wanted) return `${name} should be ${wanted}, but is ${verdict}. ${why}`.trim();
    if (wanted === 'AC' && share > SAFELY_FAST)
      return `${name} needs ${percent(share)}, and may fail on a slower machine.`;
    return wanted === 'TLE' && share < SAFELY_SLOW
      ? `${name} needs only ${percent(share)}, and may pass on a faster machine.`
      : [];
  });
  const { timeSeconds } = problem.limits;
  const accepted = samples.filter((sample) => sample.expected === 'AC');
  const needed = Math.max(...accepted.map((sample) => sample.timeShare)) * timeSeconds;
  return {
    samples,
    faults,
    timeSeconds,
    // A sample that was stopped does not show how long it needs.
    suggestedSeconds: accepted.every(({ verdict }) => verdict === 'AC') ? suggestedSeconds(needed) : null,
    report,
  };
}
