import { join } from 'shlex';
import type { OptionNamer } from '../core/errors.ts';
import type { LimitOptions, OptionName } from '../core/options.ts';
import { oneLine } from '../core/wording.ts';
import { adjustedScore } from '../results/adjusted.ts';
import type { Report, SubmissionResult } from '../results/report-schema.ts';
import { roundScore } from '../results/score.ts';
import { describeSteps } from './adjustments.ts';
import { formatScore } from './figures.ts';
import { renderTerminal } from './terminal.ts';

type AppealOptions = LimitOptions & { readonly nameOption: OptionNamer };

/** The new result takes the place of the judged score, and of any score that was set by hand. */
function adoptedScore({ latePenalty, decisions = [] }: SubmissionResult, judged: number | null): number | null {
  const standing = decisions.slice(decisions.findLastIndex(({ score }) => score !== undefined) + 1);
  return adjustedScore(judged, { latePenalty, decisions: standing });
}

function adoption(graded: SubmissionResult, judged: number | null, folder: string, options: AppealOptions): string[] {
  const score = adoptedScore(graded, judged);
  if (score === null || score === graded.score || judged === graded.judgedScore) return [];
  const { name, maxScore, student } = graded;
  const { nameOption, timeLimit, memoryLimit } = options;
  const command = (words: readonly string[], values: Partial<Record<OptionName, string | number>>): string => {
    const flags = Object.entries(values).flatMap(([option, value]) =>
      value === undefined ? [] : [nameOption(option as OptionName), String(value)],
    );
    return `  tilejudge ${join([...words, ...flags])}`;
  };
  const points = score > maxScore ? { score: maxScore, add: roundScore(score - maxScore) } : { score };
  const who = /^-|\p{C}/u.test(name) ? (student?.key ?? name) : name;
  const after = score === judged ? '' : ', with the late penalty and the points that you added or took';
  const forAll = ['To give the whole class these limits:', command(['grade'], { out: folder, timeLimit, memoryLimit })];
  return [
    `To adopt this result${after}:`,
    command(['adjust', folder, who], { ...points, comment: 'Judged again on appeal' }),
    ...((timeLimit ?? memoryLimit) ? forAll : []),
  ];
}

export function renderAppeal(graded: SubmissionResult, report: Report, folder: string, options: AppealOptions): string {
  const lines = [
    `The recorded grade is ${graded.verdict} ${formatScore(graded)}.`,
    ...describeSteps(graded).map((step) => `  ${step}`),
    ...adoption(graded, report.submissions[0].score, folder, options),
  ];
  return `${renderTerminal(report)}\n${lines.map(oneLine).join('\n')}\n`;
}
