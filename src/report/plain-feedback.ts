import { stripVTControlCharacters } from 'node:util';
import { oneLine, printable } from '../core/wording.ts';
import type { StudentResult } from '../results/for-student.ts';
import { decidingTest, testsOf, wasRun } from '../results/verdicts.ts';
import { describeScore } from './adjustments.ts';
import { formatScore } from './figures.ts';
import { COMPILER_LINES, excerpt, renderFailure } from './terminal-failure.ts';

/** What the feedback page says, as far as plain text can: the score, each group, and each open group's first failure. */
export function renderPlainFeedback(result: StudentResult): string {
  const { problem, verdict, message, notes, compilerOutput = '', letters } = result;
  const groups = wasRun(result) ? result.groups : [];
  const failures = groups.flatMap((group) => (!group.hidden && decidingTest(testsOf(group, result.tests))) || []);
  const paragraphs = [
    [`Feedback on ${oneLine(problem)}`, ...describeScore(result), message, ...notes].filter(Boolean).join('\n'),
    verdict === 'CE' ? excerpt(compilerOutput, COMPILER_LINES) : '',
    groups
      .map(
        (group) => `${group.name}: ${group.verdict}, ${group.passed} of ${group.total} passed, ${formatScore(group)}`,
      )
      .join('\n'),
    ...failures.map((failure) => stripVTControlCharacters(renderFailure(failure.id, failure, letters))),
  ];
  return printable(paragraphs.filter(Boolean).join('\n\n'));
}
