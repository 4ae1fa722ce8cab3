import type { TestGroup } from '../problem/test-set.ts';
import type { TestResult, Verdict } from './report-schema.ts';

export function isFailure({ verdict }: { verdict: Verdict }): boolean {
  return verdict !== 'AC' && verdict !== 'SKIP';
}

/** The test that gives these tests their verdict: any JE, or else the first failure. */
export function decidingTest(tests: readonly TestResult[]): TestResult | undefined {
  return tests.find((test) => test.verdict === 'JE') ?? tests.find(isFailure);
}

export function verdictOf(tests: readonly TestResult[]): Verdict {
  return decidingTest(tests)?.verdict ?? (tests.some((test) => test.verdict === 'SKIP') ? 'SKIP' : 'AC');
}

export function testsOf(group: TestGroup, tests: readonly TestResult[]): TestResult[] {
  return tests.filter((test) => test.group === group.name);
}

export function groupScore(group: TestGroup, tests: readonly TestResult[]): number {
  const own = testsOf(group, tests);
  const share = own.filter((test) => test.verdict === 'AC').length / Math.max(1, own.length);
  return group.points * (group.scoring === 'per-test' ? share : Math.floor(share));
}

export function totalScore(groups: readonly TestGroup[], tests: readonly TestResult[]): number {
  return roundScore(groups.reduce((sum, group) => sum + groupScore(group, tests), 0));
}

export function maxScore(groups: readonly TestGroup[]): number {
  return roundScore(groups.reduce((sum, group) => sum + group.points, 0));
}

export function roundScore(score: number): number {
  return Math.round(score * 100) / 100;
}
