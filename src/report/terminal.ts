import type { Report, SubmissionResult, TestResult } from '../judge/report-schema.ts';
import { decidingTest, groupScore, roundScore, testsOf, totalScore, verdictOf } from '../judge/score.ts';
import { oneLine, plural, printable } from '../wording.ts';
import { describeComparison } from './comparison.ts';
import { describeDetours, formatMemory, formatScore, formatTime, peakKb, slowestMs } from './figures.ts';
import { renderRanking } from './ranking.ts';
import { excerpt, renderFailure } from './terminal-failure.ts';
import { columns, indent, paint, paintVerdict } from './terminal-style.ts';

const COMPILER_LINES = 30;

/** Gives the command that repeats one test. */
export type Rerun = (submission: SubmissionResult, test: TestResult) => string;

export function renderTerminal(report: Report, rerun?: Rerun): string {
  const { problem, seed, isolation, submissions } = report;
  const tests = plural(submissions[0]?.tests.length ?? 0, 'test');
  const heading = paint.dim(oneLine(`${problem}: ${tests}, seed ${seed}, isolation ${isolation}`));
  return `${[heading, ...submissions.map((result) => renderSubmission(report, result, rerun)), ...(submissions.length > 1 ? [renderRanking(report)] : [])].join('\n\n')}\n`;
}

function renderSubmission(report: Report, result: SubmissionResult, rerun: Rerun | undefined): string {
  const { name, language, verdict, tests, timeLimitMs, memoryLimitKb } = result;
  const limits =
    timeLimitMs && memoryLimitKb ? `, limits ${formatTime(timeLimitMs)} and ${formatMemory(memoryLimitKb)}` : '';
  const lines = [
    `${paintVerdict(verdict)} ${paint.bold(formatScore(result))}  ${oneLine(name)}  ${paint.dim(`${language ?? ''}${limits}`)}`.trimEnd(),
  ];
  const failure = decidingTest(tests);
  const wasRun = tests.some((test) => test.verdict !== 'SKIP');
  if (wasRun) lines.push(groupTable(report, tests));
  const skipped = tests.filter((test) => test.verdict === 'SKIP').length;
  const remarks = [
    ...(result.notes ?? []),
    wasRun ? undefined : result.message,
    describeDetours(tests),
    wasRun && skipped > 0 ? describeSkipped(report, result, skipped) : undefined,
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

function groupTable({ groups }: Report, tests: readonly TestResult[]): string {
  const rows = groups.map((group) => {
    const own = testsOf(group, tests);
    return [
      group.name,
      paintVerdict(verdictOf(own)),
      `${own.filter((test) => test.verdict === 'AC').length}/${own.length}`,
      `${roundScore(groupScore(group, own))}/${group.points}`,
      formatTime(slowestMs(own)),
      formatMemory(peakKb(own)),
    ];
  });
  return columns(['group', 'verdict', 'passed', 'score', 'slowest', 'memory'], rows, 'llrrrr');
}

function describeSkipped({ groups }: Report, { tests, score }: SubmissionResult, skipped: number): string {
  const untried = tests.map((test) => (test.verdict === 'SKIP' ? { ...test, verdict: 'AC' as const } : test));
  const effect = score === totalScore(groups, untried) ? 'does not change the score' : 'leaves the score incomplete';
  return `${plural(skipped, 'test')} skipped after a failure, which ${effect}.`;
}
