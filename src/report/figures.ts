import { plural } from '../core/wording.ts';
import type { Findings, SubmissionResult, TestResult } from '../results/report-schema.ts';
import { roundScore } from '../results/score.ts';
import { timeOf } from '../results/verdicts.ts';

const NO_FIGURE = '-';

function largest(values: readonly (number | null)[]): number | null {
  return values.reduce((most, value) => (value === null ? most : Math.max(most ?? 0, value)), null);
}

export function slowestMs(tests: readonly TestResult[]): number | null {
  return largest(tests.map((test) => (test.wallMs === null ? null : timeOf(test))));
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
