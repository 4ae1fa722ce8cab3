import { stripVTControlCharacters } from 'node:util';
import type { Report, SubmissionResult } from '../judge/report-schema.ts';
import { decidingTest, groupScore, roundScore } from '../judge/score.ts';
import { plural, printable } from '../wording.ts';
import { formatScore, summariseGroup } from './figures.ts';
import { excerpt, renderFailure } from './terminal-failure.ts';

const COMPILER_LINES = 60;
/** The judge's own message could quote a hidden board, so students get this one. */
const JUDGE_FAILED = 'The autograder itself failed, which says nothing of your program. Tell the course staff.';

interface GradescopeTest {
  readonly name: string;
  readonly score: number;
  readonly max_score: number;
  readonly status: 'passed' | 'failed';
  readonly output: string;
  readonly output_format: 'text';
  readonly visibility: 'visible';
}

/** Gradescope's results.json, for the report's first submission. Students see all of it. */
export function renderGradescope(report: Report): string {
  const [result] = report.submissions;
  // With no score and no tests, the file claims no grade.
  const grade = result.score === null ? {} : { score: result.score, tests: groupResults(report, result) };
  const results = { ...grade, output: summary(result), output_format: 'text', stdout_visibility: 'hidden' };
  return `${JSON.stringify(results, null, 2)}\n`;
}

function summary(result: SubmissionResult): string {
  const { verdict, score, message, notes = [], compilerOutput = '' } = result;
  const lines = [
    score === null ? 'NOT GRADED. This submission has no score; it is not a zero.' : `Score: ${formatScore(result)}`,
    verdict === 'JE' ? JUDGE_FAILED : message,
    ...notes,
    verdict === 'CE' ? excerpt(compilerOutput, COMPILER_LINES) : undefined,
  ];
  return printable(lines.filter(Boolean).join('\n'));
}

function groupResults({ groups, letters }: Report, result: SubmissionResult): GradescopeTest[] {
  let total = 0;
  return groups.map((group) => {
    const { tests: own, passed } = summariseGroup(group, result);
    // The running total is what gets rounded, so that the parts add up to the whole.
    const before = roundScore(total);
    total += groupScore(group, own);
    const skipped = own.filter(({ verdict }) => verdict === 'SKIP').length;
    const failure = group.hidden ? undefined : decidingTest(own);
    const lines = [
      `Passed ${passed} of ${plural(own.length, 'test')}${skipped > 0 ? `; ${skipped} not run` : ''}.`,
      group.hidden && "This group's tests are hidden.",
      failure && stripVTControlCharacters(renderFailure(`First failure: ${failure.id}`, failure, letters)),
    ];
    return {
      name: group.name,
      score: roundScore(roundScore(total) - before),
      max_score: group.points,
      status: passed === own.length ? 'passed' : 'failed',
      output: lines.filter(Boolean).join('\n'),
      output_format: 'text',
      visibility: 'visible',
    };
  });
}
