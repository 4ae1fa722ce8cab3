import type { Decision, SubmissionResult } from './report-schema.ts';
import { roundScore } from './score.ts';

export type Adjustments = Pick<SubmissionResult, 'latePenalty' | 'decisions'>;

/** The late penalty comes first, and then each decision in its turn. Nothing takes a score below 0. */
export function adjustedScore(judged: number | null, { latePenalty = 0, decisions = [] }: Adjustments): number | null {
  const plus = (score: number | null, points: number): number | null =>
    score === null ? null : Math.max(0, roundScore(score + points));
  return decisions.reduce(
    (score, decision) => plus(decision.score ?? score, decision.add ?? 0),
    plus(judged, -latePenalty),
  );
}

/** The value that the latest decision on this matter gave. */
export function decided(
  decisions: readonly Decision[],
  matter: 'score' | 'extension' | 'daysLate',
): number | undefined {
  return decisions.findLast((decision) => decision[matter] !== undefined)?.[matter];
}

/** The result as it was judged, which is all that the members of a team have in common. */
export function unadjusted(result: SubmissionResult): SubmissionResult {
  const { judgedScore = result.score, latePenalty: _penalty, decisions: _decisions, student, ...rest } = result;
  return { ...rest, name: student?.group ?? result.name, score: judgedScore };
}
