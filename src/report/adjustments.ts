// How a score came about, in words that a student may read.

import { plural } from '../core/wording.ts';
import type { Deadline, Decision, Student, SubmissionResult } from '../results/report-schema.ts';
import { formatScore } from './figures.ts';
import { VERDICT_NAMES } from './labels.ts';

type Adjusted = Pick<
  SubmissionResult,
  'verdict' | 'score' | 'judgedScore' | 'maxScore' | 'latePenalty' | 'decisions'
> & {
  readonly student?: Pick<Student, 'daysLate'>;
};

export function describeDecision({ at, score, add, comment, extension, daysLate }: Decision): string {
  const acts = [
    score !== undefined && `score set to ${score}`,
    add !== undefined && `${add < 0 ? 'deduction' : 'bonus'} of ${plural(Math.abs(add), 'point')}`,
    daysLate !== undefined && `counted as ${plural(daysLate, 'day')} late`,
    extension !== undefined && `extension of ${plural(extension, 'day')}`,
  ].filter(Boolean);
  const act = (acts.join(', ') || 'comment').replace(/^./, (letter) => letter.toUpperCase());
  return `${act} (${at.slice(0, 16).replace('T', ' ')} UTC)${comment ? `: ${comment}` : '.'}`;
}

/** A sentence for each step from the judged score to the one that counts. */
export function describeAdjustments({ student, latePenalty, decisions = [] }: Adjusted): string[] {
  const late = latePenalty
    ? [`Late by ${plural(student?.daysLate ?? 0, 'day')}: ${plural(latePenalty, 'point')} off.`]
    : [];
  return [...late, ...decisions.map(describeDecision)];
}

/** The judged score and its adjustments, or nothing if it has none. */
export function describeSteps(result: Adjusted): string[] {
  const adjustments = describeAdjustments(result);
  const judged = formatScore({ score: result.judgedScore ?? null, maxScore: result.maxScore });
  return adjustments.length > 0 ? [`Judged: ${judged}.`, ...adjustments] : [];
}

export function describeScore(result: Adjusted): string[] {
  return [`${VERDICT_NAMES[result.verdict]}, ${formatScore(result)}.`, ...describeSteps(result)];
}

export function describeDeadline({ due, timeZone, isZoneAssumed, latePenalty }: Deadline): string {
  const zone = isZoneAssumed ? `${timeZone} (this machine's time zone, assumed)` : timeZone;
  const time = due ? `Due ${due.slice(0, 16).replace('T', ' ')} in ${zone}` : 'No deadline is set';
  return `${time}; ${latePenalty ? `${latePenalty}% off for each day begun` : 'late work is only marked'}`;
}
