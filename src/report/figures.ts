import { grouped, plural } from '../core/wording.ts';
import type { Findings, SubmissionResult, TestResult, Verdict } from '../results/report-schema.ts';
import { roundScore } from '../results/score.ts';
import { timeOf } from '../results/verdicts.ts';

const NO_FIGURE = '-';

function largest(values: readonly (number | null)[]): number | null {
  return values.reduce((most, value) => (value === null ? most : Math.max(most ?? 0, value)), null);
}

/** The time that bears on a test's verdict. For a program that slept until it was stopped, that is not its CPU time. */
export function shownMs(test: TestResult): number | null {
  return test.isIdle || test.wallMs === null ? test.wallMs : timeOf(test);
}

export function slowestMs(tests: readonly TestResult[]): number | null {
  return largest(tests.map(shownMs));
}

export function peakKb(tests: readonly TestResult[]): number | null {
  return largest(tests.map((test) => test.memoryKb));
}

export function formatTime(ms: number | null): string {
  if (ms === null) return NO_FIGURE;
  return ms >= 1000 ? `${Number((ms / 1000).toFixed(2))} s` : `${ms.toFixed(ms < 10 ? 1 : 0)} ms`;
}

export function formatMemory(kb: number | null): string {
  return kb === null ? NO_FIGURE : `${(kb / 1024).toFixed(kb < 10_240 ? 1 : 0)} MB`;
}

export function formatScore({ score, maxScore }: Pick<SubmissionResult, 'score' | 'maxScore'>): string {
  return score === null ? 'no score' : `${roundScore(score)}/${maxScore}`;
}

/** For a problem that accepts any path. */
export function describeDetours(tests: readonly TestResult[]): string | undefined {
  const extras = tests.flatMap((test) => test.extraMoves ?? []);
  if (extras.length === 0) return undefined;
  const total = plural(
    extras.reduce((sum, moves) => sum + moves, 0),
    'move',
  );
  return `Valid but longer than the shortest on ${plural(extras.length, 'test')}, by ${total} in all.`;
}

export function formatLimits({
  timeLimitMs,
  memoryLimitKb,
}: Pick<Findings, 'timeLimitMs' | 'memoryLimitKb'>): string | undefined {
  return timeLimitMs && memoryLimitKb
    ? `limits ${formatTime(timeLimitMs)} and ${formatMemory(memoryLimitKb)}`
    : undefined;
}

/** The names of the figures that these tests report, nodes first. */
export function figureNames(tests: readonly TestResult[]): string[] {
  const names = new Set(tests.flatMap(({ figures }) => (figures ? Object.keys(figures) : [])));
  return [...names].sort((a, b) => Number(b === 'nodes') - Number(a === 'nodes'));
}

/** Those that anyone in a class reports. */
export function classFigureNames(results: readonly SubmissionResult[]): string[] {
  return [...new Set(results.flatMap(({ tests }) => figureNames(tests)))];
}

/** Over the tests that report it. */
export function meanFigure(tests: readonly TestResult[], name: string): number | null {
  const values = tests.flatMap(({ figures }) => figures?.[name] ?? []);
  return values.length > 0 ? values.reduce((sum, value) => sum + value) / values.length : null;
}

export function formatFigure(value: number | null): string {
  if (value === null) return NO_FIGURE;
  return Math.abs(value) < 100 ? String(Number(value.toPrecision(3))) : grouped(Math.round(value));
}

/** For a test whose verdict does not tell what it earned. */
export function describeCredit(verdict: Verdict, credit: number): string {
  const share = `${formatShare(credit)} of its points`;
  return verdict === 'AC'
    ? `The program gave this answer to every board, so the test earns ${share}.`
    : `The test still earns ${share}.`;
}

export function formatShare(share: number): string {
  return `${Math.round(share * 100)}%`;
}

export function describeLikeness({ name, share }: { name: string; share: number }): string {
  return `${name} (${formatShare(share)})`;
}
