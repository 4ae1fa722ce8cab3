import type { SubmissionResult, TestResult } from '../judge/report-schema.ts';
import { timeOf } from '../judge/run-verdict.ts';
import { groupScore, roundScore, testsOf, verdictOf } from '../judge/score.ts';
import type { TestGroup } from '../problem/test-set.ts';
import { plural } from '../wording.ts';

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
  return score === null ? 'no score' : `${score}/${maxScore}`;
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

export function formatLimits({ timeLimitMs, memoryLimitKb }: SubmissionResult): string | undefined {
  return timeLimitMs && memoryLimitKb
    ? `limits ${formatTime(timeLimitMs)} and ${formatMemory(memoryLimitKb)}`
    : undefined;
}

export function wasRun({ tests }: SubmissionResult): boolean {
  return tests.some((test) => test.verdict !== 'SKIP');
}

export interface GroupSummary extends Pick<SubmissionResult, 'verdict' | 'score' | 'maxScore' | 'tests'> {
  readonly passed: number;
}

/** A submission with no score has none in any group. */
export function summariseGroup(group: TestGroup, result: SubmissionResult): GroupSummary {
  const tests = testsOf(group, result.tests);
  return {
    tests,
    verdict: verdictOf(tests),
    passed: tests.filter((test) => test.verdict === 'AC').length,
    score: result.score === null ? null : roundScore(groupScore(group, tests)),
    maxScore: group.points,
  };
}
