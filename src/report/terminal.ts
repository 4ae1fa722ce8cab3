import { oneLine, plural, printable } from '../core/wording.ts';
import type { Report, SubmissionResult, TestResult } from '../results/report-schema.ts';
import { decidingTest, testsOf, wasRun } from '../results/verdicts.ts';
import { describeComparison } from './comparison.ts';
import {
  describeDetours,
  figureNames,
  formatFigure,
  formatLimits,
  formatMemory,
  formatScore,
  formatTime,
  meanFigure,
  peakKb,
  slowestMs,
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
  if (wasRun(result)) lines.push(groupTable(result));
  const skipped = tests.filter((test) => test.verdict === 'SKIP').length;
  const remarks = [
    ...(result.notes ?? []),
    wasRun(result) ? undefined : result.message,
    describeDetours(tests),
    wasRun(result) && skipped > 0 ? describeSkipped(result, skipped) : undefined,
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

function groupTable(result: SubmissionResult): string {
  const reported = figureNames(result.tests);
  const rows = result.groups.map((group) => {
    const tests = testsOf(group, result.tests);
    const figures = [formatScore(group), formatTime(slowestMs(tests)), formatMemory(peakKb(tests))];
    const means = reported.map((name) => formatFigure(meanFigure(tests, name)));
    return [group.name, paintVerdict(group.verdict), `${group.passed}/${group.total}`, ...figures, ...means];
  });
  const head = [
    'group',
    'verdict',
    'passed',
    'score',
    'slowest',
    'memory',
    ...reported.map((name) => `mean ${oneLine(name)}`),
  ];
  return columns(head, rows, 'll'.padEnd(head.length, 'r'));
}

function describeSkipped({ groups, score }: SubmissionResult, skipped: number): string {
  const isFinal = score !== null && groups.every(({ isComplete }) => isComplete);
  const effect = isFinal ? 'does not change the score' : 'leaves the score incomplete';
  return `${plural(skipped, 'test')} skipped after a failure, which ${effect}.`;
}
