import type { Report, SubmissionResult, TestResult } from '../judge/report-schema.ts';
import { decidingTest, totalScore } from '../judge/score.ts';
import { oneLine, plural, printable } from '../wording.ts';
import { describeComparison } from './comparison.ts';
import {
  describeDetours,
  formatLimits,
  formatMemory,
  formatScore,
  formatTime,
  peakKb,
  slowestMs,
  summariseGroup,
  wasRun,
} from './figures.ts';
import { renderRanking } from './ranking.ts';
import { COMPILER_LINES, excerpt, renderFailure } from './terminal-failure.ts';
import { columns, indent, paint, paintVerdict } from './terminal-style.ts';

/** Gives the command that repeats one test. */
export type Rerun = (submission: SubmissionResult, test: TestResult) => string;

export function renderTerminal(report: Report, rerun?: Rerun): string {
  const { problem, seed, isolation, submissions } = report;
  const tests = plural(submissions[0]?.tests.length ?? 0, 'test');
  const heading = paint.dim(oneLine(`${problem}: ${tests}, seed ${seed}, isolation ${isolation}`));
  return `${[heading, ...submissions.map((result) => renderSubmission(report, result, rerun)), ...(submissions.length > 1 ? [renderRanking(report)] : [])].join('\n\n')}\n`;
}

function renderSubmission(report: Report, result: SubmissionResult, rerun: Rerun | undefined): string {
  const { name, language, verdict, tests } = result;
  const facts = [language, formatLimits(result)].filter(Boolean).join(', ');
  const lines = [
    `${paintVerdict(verdict)} ${paint.bold(formatScore(result))}  ${oneLine(name)}  ${paint.dim(facts)}`.trimEnd(),
  ];
  const failure = decidingTest(tests);
  if (wasRun(result)) lines.push(groupTable(report, result));
  const skipped = tests.filter((test) => test.verdict === 'SKIP').length;
  const remarks = [
    ...(result.notes ?? []),
    wasRun(result) ? undefined : result.message,
    describeDetours(tests),
    wasRun(result) && skipped > 0 ? describeSkipped(report, result, skipped) : undefined,
    verdict === 'CE' ? excerpt(result.compilerOutput ?? '', COMPILER_LINES) : undefined,
  ];
  lines.push(...remarks.flatMap((remark) => (remark ? indent(printable(remark)) : [])));
  if (failure)
    lines.push(
      '',
      indent(renderFailure(`First failure: ${failure.id}`, failure, report.letters, rerun?.(result, failure))),
    );
  if (result.comparison) lines.push('', indent(describeComparison(result.comparison).join('\n')));
  return lines.join('\n');
}

function groupTable({ groups }: Report, result: SubmissionResult): string {
  const rows = groups.map((group) => {
    const summary = summariseGroup(group, result);
    const { verdict, passed, tests } = summary;
    const figures = [formatScore(summary), formatTime(slowestMs(tests)), formatMemory(peakKb(tests))];
    return [group.name, paintVerdict(verdict), `${passed}/${tests.length}`, ...figures];
  });
  return columns(['group', 'verdict', 'passed', 'score', 'slowest', 'memory'], rows, 'llrrrr');
}

function describeSkipped({ groups }: Report, { tests, score }: SubmissionResult, skipped: number): string {
  const untried = tests.map((test) => (test.verdict === 'SKIP' ? { ...test, verdict: 'AC' as const } : test));
  const effect = score === totalScore(groups, untried) ? 'does not change the score' : 'leaves the score incomplete';
  return `${plural(skipped, 'test')} skipped after a failure, which ${effect}.`;
}
