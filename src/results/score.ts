import type { TestGroup } from '../problem/test-set.ts';
import type { Findings, GroupScore, SubmissionResult, TestResult } from './report-schema.ts';
import { testsOf, verdictOf, wasRun } from './verdicts.ts';

/** The share of a test's worth that it earned, from 0 to 1. */
export function creditOf({ verdict, credit }: Pick<TestResult, 'verdict' | 'credit'>): number {
  return credit ?? (verdict === 'AC' ? 1 : 0);
}

function pointsFor({ points, scoring }: TestGroup, credits: readonly number[]): number {
  if (credits.length === 0) return 0;
  if (scoring === 'all-or-nothing') return points * credits.reduce((least, credit) => Math.min(least, credit));
  return points * (sum(credits) / credits.length);
}

/** The only place where points are given. A failure of the judge, or work that it never ran, gets null and not 0. */
export function scoresOf(
  groups: readonly TestGroup[],
  { verdict, tests }: Pick<Findings, 'verdict' | 'tests'>,
): Pick<SubmissionResult, 'score' | 'maxScore' | 'groups'> {
  const hasScore = verdict !== 'JE' && (verdict !== 'SKIP' || wasRun({ tests }));
  const scores = groups.map((group): GroupScore => {
    const own = testsOf(group, tests);
    const earned = pointsFor(group, own.map(creditOf));
    const atBest = pointsFor(
      group,
      own.map((test) => (test.verdict === 'SKIP' ? 1 : creditOf(test))),
    );
    return {
      name: group.name,
      verdict: verdictOf(own),
      passed: own.filter((test) => test.verdict === 'AC').length,
      total: own.length,
      score: hasScore ? earned : null,
      maxScore: group.points,
      isComplete: earned === atBest,
    };
  });
  return {
    score: hasScore ? roundScore(sum(scores.map(({ score }) => score ?? 0))) : null,
    maxScore: roundScore(sum(groups.map(({ points }) => points))),
    groups: scores,
  };
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function roundScore(score: number): number {
  return Math.round(score * 100) / 100;
}
