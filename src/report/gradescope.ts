import { stripVTControlCharacters } from 'node:util';
import { plural, printable } from '../core/wording.ts';
import type { StudentResult } from '../results/for-student.ts';
import { roundScore } from '../results/score.ts';
import { decidingTest, testsOf } from '../results/verdicts.ts';
import { formatScore } from './figures.ts';
import { excerpt, renderFailure } from './terminal-failure.ts';

const COMPILER_LINES = 60;

interface GradescopeTest {
  readonly name: string;
  readonly score: number;
  readonly max_score: number;
  readonly status: 'passed' | 'failed';
  readonly output: string;
  readonly output_format: 'text';
  readonly visibility: 'visible';
}

/** Gradescope's results.json. Students see all of it. */
export function renderGradescope(result: StudentResult): string {
  // With no score and no tests, the file claims no grade.
  const grade = result.score === null ? {} : { score: result.score, tests: groupResults(result) };
  const results = { ...grade, output: summary(result), output_format: 'text', stdout_visibility: 'hidden' };
  return `${JSON.stringify(results, null, 2)}\n`;
}

function summary(result: StudentResult): string {
  const { verdict, score, message, notes, compilerOutput = '' } = result;
  const lines = [
    score === null ? 'NOT GRADED. This submission has no score; it is not a zero.' : `Score: ${formatScore(result)}`,
    message,
    ...notes,
    verdict === 'CE' ? excerpt(compilerOutput, COMPILER_LINES) : undefined,
  ];
  return printable(lines.filter(Boolean).join('\n'));
}

function groupResults({ groups, letters, tests }: StudentResult): GradescopeTest[] {
  let total = 0;
  return groups.map((group) => {
    const own = testsOf(group, tests);
    const { passed } = group;
    // The running total is what gets rounded, so that the parts add up to the whole.
    const before = roundScore(total);
    total += group.score ?? 0;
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
      max_score: group.maxScore,
      status: passed === own.length ? 'passed' : 'failed',
      output: lines.filter(Boolean).join('\n'),
      output_format: 'text',
      visibility: 'visible',
    };
  });
}
