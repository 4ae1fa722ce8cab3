import { join } from 'shlex';
import type { OptionNamer } from '../core/errors.ts';
import type { LimitOptions } from '../core/options.ts';
import { oneLine } from '../core/wording.ts';
import { adjustedScore } from '../results/adjusted.ts';
import type { Report, SubmissionResult } from '../results/report-schema.ts';
import { roundScore } from '../results/score.ts';
import { describeSteps } from './adjustments.ts';
import { formatScore } from './figures.ts';
import { renderTerminal } from './terminal.ts';

/** The new result takes the place of the judged score, and of any score that was set by hand. */
function adoptedScore({ latePenalty, decisions = [] }: SubmissionResult, judged: number | null): number | null {
  const standing = decisions.slice(decisions.findLastIndex(({ score }) => score !== undefined) + 1);
  return adjustedScore(judged, { latePenalty, decisions: standing });
}

function adoption(
  graded: SubmissionResult,
  judged: number | null,
  folder: string,
  limits: readonly string[],
): string[] {
  const score = adoptedScore(graded, judged);
  if (score === null || score === graded.score || judged === graded.judgedScore) return [];
  const { name, maxScore, student } = graded;
  const points = score > maxScore ? ['--score', maxScore, '--add', roundScore(score - maxScore)] : ['--score', score];
  const who = /^-|\p{C}/u.test(name) ? (student?.key ?? name) : name;
  const after = score === judged ? '' : ', with the late penalty and the points that you added or took';
  const command = (...words: (string | number)[]): string => `  tilejudge ${join(words.map(String))}`;
  return [
    `To adopt this result${after}:`,
    command('adjust', folder, who, ...points, '--comment', 'Judged again on appeal'),
    ...(limits.length > 0
      ? ['To give the whole class these limits:', command('grade', '--out', folder, ...limits)]
      : []),
  ];
}

export function renderAppeal(
  graded: SubmissionResult,
  report: Report,
  folder: string,
  options: LimitOptions & { readonly nameOption: OptionNamer },
): string {
  const limits = (['timeLimit', 'memoryLimit'] as const).flatMap((name) =>
    options[name] === undefined ? [] : [options.nameOption(name), String(options[name])],
  );
  const lines = [
    `The recorded grade is ${graded.verdict} ${formatScore(graded)}.`,
    ...describeSteps(graded).map((step) => `  ${step}`),
    ...adoption(graded, report.submissions[0].score, folder, limits),
  ];
  return `${renderTerminal(report)}\n${lines.map(oneLine).join('\n')}\n`;
}
