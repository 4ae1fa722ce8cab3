import { stringify } from 'csv-stringify/sync';
import { clip, oneLine } from '../core/wording.ts';
import type { Report, SubmissionResult } from '../results/report-schema.ts';
import { roundScore } from '../results/score.ts';
import { decidingTest } from '../results/verdicts.ts';

type Cell = string | number | null | undefined;

const MAX_CELL = 500;

/** A cell that a spreadsheet would run as a formula gets a leading apostrophe. The mark tells Excel that it is UTF-8. */
function csv(rows: readonly Cell[][], bom: boolean): string {
  const cells = rows.map((row) =>
    row.map((cell) => (typeof cell === 'string' ? clip(oneLine(cell), MAX_CELL).trim() : cell)),
  );
  // Some locales split on semicolons, where the next cell could start with a formula.
  return stringify(cells, { escape_formulas: true, bom, quoted_match: ';' });
}

function reasonFor({ message, tests, notes = [] }: SubmissionResult): string {
  const test = decidingTest(tests);
  return [message ?? (test && `${test.id}: ${test.message}`), ...notes].filter(Boolean).join(' ');
}

export function renderGrades({ groups, submissions }: Report): string {
  const head = [
    'student',
    'id',
    'email',
    'score',
    'max_score',
    'verdict',
    'language',
    'late',
    'same_as',
    'reason',
    'feedback',
    ...groups.map(({ name }) => `group_${name}`),
  ];
  const rows = submissions.map((result) => {
    const { name, student, score, maxScore, verdict, language } = result;
    const groupScores = result.groups.map((group) => group.score && roundScore(group.score));
    const page = student && `feedback/${student.key}.html`;
    return [
      name,
      student?.id,
      student?.email,
      score,
      maxScore,
      verdict,
      language,
      student?.late ? 'late' : '',
      student?.sameAs?.join(' | '),
      reasonFor(result),
      page,
      ...groupScores,
    ];
  });
  return csv([head, ...rows], true);
}

/** Students with no score are left out of the import files, so that an import never erases a grade. */
function scored({ submissions }: Report): SubmissionResult[] {
  return submissions.filter(({ score }) => score !== null);
}

export function renderCanvas(report: Report): string {
  const rows = scored(report).map(({ name, student, score }) => [
    student?.name ?? name,
    (student?.system ?? 'canvas') === 'canvas' ? student?.id : '',
    '',
    score,
  ]);
  return csv(
    [
      ['Student', 'ID', 'Section', report.problem],
      ['Points Possible', '', '', report.submissions[0]?.maxScore],
      ...rows,
    ],
    false,
  );
}

/** Moodle's offline grading worksheet. */
export function renderMoodle(report: Report): string {
  const rows = scored(report).map(({ name, student, score, maxScore }) => {
    const hasId = student?.id !== undefined && (student.system ?? 'moodle') === 'moodle';
    return [hasId ? `Participant ${student.id}` : '', student?.name ?? name, student?.email, score, maxScore, ''];
  });
  return csv(
    [['Identifier', 'Full name', 'Email address', 'Grade', 'Maximum Grade', 'Last modified (grade)'], ...rows],
    false,
  );
}
