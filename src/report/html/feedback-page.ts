import { oneLine, plural, printable } from '../../core/wording.ts';
import type { StudentGroup, StudentResult } from '../../results/for-student.ts';
import { testsOf, wasRun } from '../../results/verdicts.ts';
import { describeSteps } from '../adjustments.ts';
import { describeDetours, formatLimits, formatMemory, formatScore, formatTime, peakKb, slowestMs } from '../figures.ts';
import { VERDICT_NAMES } from '../labels.ts';
import { type FeedbackData, type ShownTests, showTests } from './feedback-data.ts';
import { FEEDBACK_TEMPLATE } from './feedback-template.ts';
import { renderPage } from './page.ts';

function factsOf(result: StudentResult): string {
  const { student, language, toolchain } = result;
  const facts = [
    toolchain ?? language,
    formatLimits(result),
    student?.late && `${plural(student.daysLate ?? 1, 'day')} late`,
    student?.attempts && `the last of ${student.attempts} attempts`,
  ];
  return oneLine(facts.filter(Boolean).join(' · '));
}

function groupView(group: StudentGroup, result: StudentResult): object {
  const { verdict, passed, total } = group;
  const tests = testsOf(group, result.tests);
  return {
    name: oneLine(group.name),
    hidden: group.hidden,
    verdict,
    score: formatScore(group),
    passed: `${passed} of ${total}`,
    isAllOrNothing: group.scoring === 'all-or-nothing',
    figures: group.hidden ? [] : [formatTime(slowestMs(tests)), formatMemory(peakKb(tests))],
    indices: result.tests.flatMap((test, index) => (test.group === group.name ? index : [])).join(' '),
  };
}

function submissionView(result: StudentResult, shown: ShownTests): object {
  const { verdict, tests, notes, message = '' } = result;
  return {
    name: oneLine(result.name),
    facts: factsOf(result),
    verdict,
    verdictName: VERDICT_NAMES[verdict],
    score: formatScore(result),
    steps: describeSteps(result).map(printable),
    remarks: [
      printable(message),
      result.score === null && 'This submission could not be judged. That is not a score of zero.',
      ...notes.map(printable),
      describeDetours(tests),
    ].filter(Boolean),
    compilerOutput: printable(result.compilerOutput ?? ''),
    failedToCompile: verdict === 'CE',
    wasRun: wasRun(result),
    groups: result.groups.map((group) => groupView(group, result)),
    first: shown.tests[shown.first],
  };
}

/** One page for one or more results on the same problem. */
export function renderFeedbackPage(results: readonly StudentResult[]): string {
  const data: FeedbackData = {
    letters: results[0].letters,
    submissions: results.map(showTests),
  };
  const problem = oneLine(results[0].problem);
  const submissions = results.map((result, index) => ({
    index,
    ...submissionView(result, data.submissions[index]),
  }));
  return renderPage({
    kind: 'feedback',
    title: `${problem}: ${results.length === 1 ? oneLine(results[0].name) : 'results'}`,
    template: FEEDBACK_TEMPLATE,
    view: { problem, submissions, hasSeveral: results.length > 1 },
    data,
  });
}
