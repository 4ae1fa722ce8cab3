import type { Comparison, SubmissionResult, TestResult } from '../results/report-schema.ts';
import { isFailure } from '../results/verdicts.ts';

/** A figure is worse only beyond this factor and this margin. One test is much noisier than the sum of all. */
const NOISE = {
  totalTime: { factor: 1.4, margin: 10 },
  time: { factor: 1.8, margin: 25 },
  memory: { factor: 1.3, margin: 4096 },
} as const;

type Change = Comparison['slower'][number];

function isWorse({ before, after }: Change, { factor, margin }: { factor: number; margin: number }): boolean {
  return after > before * factor + margin;
}

/** Compares runs of a submission with its baseline. The first run gives the verdicts, and the best of all the figures. */
export function compare(baseline: SubmissionResult, runs: readonly SubmissionResult[]): Comparison {
  const [{ tests, verdict }] = runs;
  const idsWhere = (matches: (before: TestResult, after: TestResult) => boolean): string[] =>
    tests.filter((test, index) => matches(baseline.tests[index], test)).map(({ id }) => id);
  const passing = [...tests.keys()].filter((index) =>
    [baseline, runs[0]].every((result) => result.tests[index].verdict === 'AC'),
  );
  // A later run may lose a test to the time limit, which must not hide that it has slowed.
  const passedTest = (result: SubmissionResult, index: number): TestResult =>
    result.tests[index].verdict === 'AC' ? result.tests[index] : tests[index];
  const changeIn = (id: string, measure: (result: SubmissionResult) => number): Change => ({
    id,
    before: Math.round(measure(baseline) * 100) / 100,
    after: Math.round(Math.min(...runs.map(measure)) * 100) / 100,
  });
  const perTest = (measure: (test: TestResult) => number): Change[] =>
    passing.map((index) => changeIn(tests[index].id, (result) => measure(passedTest(result, index))));
  // A baseline from a system that could not measure CPU time has only wall times.
  const hasCpu = [baseline, runs[0]].every((result) => passing.every((index) => result.tests[index].cpuMs !== null));
  const timeOf = ({ cpuMs, wallMs }: TestResult): number => (hasCpu ? cpuMs : wallMs) ?? 0;
  const total = changeIn('all', (result) => passing.reduce((sum, index) => sum + timeOf(passedTest(result, index)), 0));
  const newlyFailing = idsWhere((before, after) => before.verdict === 'AC' && (isFailure(after) || verdict === 'CE'));
  const uncompared =
    baseline.verdict === 'CE' ? [] : idsWhere((before, after) => before.verdict === 'SKIP' && isFailure(after));
  const slower = [
    ...(isWorse(total, NOISE.totalTime) ? [total] : []),
    ...perTest(timeOf).filter((change) => isWorse(change, NOISE.time)),
  ];
  const larger = perTest(({ memoryKb }) => memoryKb ?? 0).filter(
    (change) => change.before > 0 && isWorse(change, NOISE.memory),
  );
  return {
    regressed:
      newlyFailing.length + slower.length + larger.length > 0 || (verdict === 'CE' && baseline.verdict !== 'CE'),
    newlyFailing,
    newlyPassing: idsWhere(
      (before, after) => (isFailure(before) || baseline.verdict === 'CE') && after.verdict === 'AC',
    ),
    ...(uncompared.length > 0 && { uncompared }),
    slower,
    larger,
  };
}
