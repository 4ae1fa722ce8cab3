import { stringify } from 'csv-stringify/sync';
import { clip, oneLine } from '../core/wording.ts';
import type { Report, SubmissionResult } from '../results/report-schema.ts';
import { roundScore } from '../results/score.ts';
import { decidingTest } from '../results/verdicts.ts';
import { describeAdjustments } from './adjustments.ts';
import { classFigureNames, describeLikeness, meanFigure } from './figures.ts';

export type Cell = string | number | null | undefined;

const MAX_CELL = 500;

/** A stranger's text as one short cell. If a spreadsheet would run it as a formula, it gets a leading apostrophe. */
export function inert(cell: Cell): Cell {
  return inertUpTo(MAX_CELL, cell);
}

function inertUpTo(length: number, cell: Cell): Cell {
  return typeof cell === 'string'
    ? clip(oneLine(cell), length)
        .trim()
        .replace(/^(?!-$)(?=[=+@\-\uff1d\uff0b\uff20\uff0d])/, "'")
    : cell;
}

export function toCsv(rows: readonly (readonly Cell[])[]): string {
  // Some locales split on semicolons, where the next cell could start with a formula.
  return stringify(
    rows.map((row) => [...row]),
    { quoted_match: ';' },
  );
}

function reasonFor({ message, tests, notes = [] }: SubmissionResult): string {
  const test = decidingTest(tests);
  return [message ?? (test && `${test.id}: ${test.message}`), ...notes].filter(Boolean).join(' ');
}

export function renderGrades({ groups, submissions }: Report): string {
  const reported = classFigureNames(submissions);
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
    'id_kind',
    'team',
    'judged_score',
    'days_late',
    'adjustments',
    'similar_to',
    ...groups.map(({ name }) => `group_${name}`),
    ...reported.map((name) => `mean_${name.replaceAll(' ', '_')}`),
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
      student?.idKind,
      student?.group,
      result.judgedScore,
      student?.daysLate,
      describeAdjustments(result).join(' | '),
      student?.similar?.map(describeLikeness).join(' | '),
      ...groupScores,
      ...reported.map((figure) => meanFigure(result.tests, figure)).map((mean) => mean && roundScore(mean)),
    ];
  });
  // The mark tells Excel that it is UTF-8.
  return `\ufeff${toCsv([head, ...rows].map((row) => row.map((cell, place) => inertUpTo(head[place] === 'adjustments' ? Infinity : MAX_CELL, cell))))}`;
}
