import type { SubmissionResult } from '../../results/report-schema.ts';
import { roundScore } from '../../results/score.ts';
import { isFailure } from '../../results/verdicts.ts';
import { describeOutcome } from '../labels.ts';

const BANDS = 10;

export interface Tally {
  readonly label: string;
  readonly count: number;
}

export function summarise(scores: readonly number[]): { mean: number; median: number } | undefined {
  if (scores.length === 0) return undefined;
  const sorted = scores.toSorted((a, b) => a - b);
  return {
    mean: roundScore(scores.reduce((sum, score) => sum + score, 0) / scores.length),
    median: roundScore((sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2),
  };
}

/** Tenths of the full score, highest first. Full marks have a band of their own. */
export function distribution(scores: readonly number[], maxScore: number): Tally[] {
  const edges = Array.from({ length: BANDS + 1 }, (_, band) => roundScore((maxScore * (BANDS - band)) / BANDS));
  const bands = scores.map((score) => edges.findIndex((edge) => score >= edge));
  return edges.map((edge, band) => ({
    label: band === 0 ? `${edge}` : `${edge} to <${edges[band - 1]}`,
    count: bands.filter((found) => found === band).length,
  }));
}

/** Counts students and not tests, so that one broken program cannot lead the list. */
function commonest(results: readonly SubmissionResult[], labelsOf: (result: SubmissionResult) => string[]): Tally[] {
  const counts = new Map<string, number>();
  for (const result of results) {
    for (const label of new Set(labelsOf(result))) counts.set(label, (counts.get(label) ?? 0) + 1);
  }
  return [...counts].map(([label, count]) => ({ label, count })).sort((a, b) => b.count - a.count);
}

export function commonestMistakes(results: readonly SubmissionResult[]): Tally[] {
  return commonest(results, (result) =>
    (result.verdict === 'CE' ? [result] : result.tests.filter(isFailure)).map(describeOutcome),
  );
}

export function commonestHints(results: readonly SubmissionResult[]): Tally[] {
  return commonest(results, ({ tests }) => tests.flatMap((test) => test.hints ?? []));
}

export function hardestTests(results: readonly SubmissionResult[]): Tally[] {
  return commonest(results, ({ tests }) => tests.filter(isFailure).map((test) => test.id));
}
