import { listed } from '../../core/wording.ts';
import { xmlText } from '../../core/xml-text.ts';
import { describeScore } from '../../report/adjustments.ts';
import { type Cell, inert } from '../../report/csv.ts';
import type { SubmissionResult } from '../../results/report-schema.ts';
import { isTimeHeading } from '../roster/gradebooks.ts';
import { columnOf } from '../roster/headings.ts';
import type { Roster } from '../roster/roster.ts';
import {
  type Gradable,
  gradeOf,
  type ImportContext,
  type ImportFile,
  idOfKind,
  pointsFor,
  positiveNumber,
} from './import-file.ts';

const MODIFIED = 'Last modified (grade)';
const COMMENTS = 'Feedback comments';
const HEADINGS = ['Identifier', 'Full name', 'Email address', 'Grade', 'Maximum Grade', MODIFIED, COMMENTS];
/** Our part of a comment, as it comes back in a later worksheet. */
const OWN_COMMENT = /\s*(<br ?\/?>)?\[tilejudge: [^\]]*\]/g;

/**
 * When a participant's grade got this value. Moodle skips a row that looks older than the grade that it has, so a
 * regrade gets through, and a grade that was changed by hand in Moodle since then stays.
 */
export type TimeOfGrade = (participant: string, grade: number, result: SubmissionResult) => string;

/** Moodle stores it as HTML, in place of the comment that it has. So what a person wrote there is kept. */
function commentFor({ result }: Gradable, points: number, existing = ''): string {
  const scaling = points === result.maxScore ? [] : [`The grade is that score scaled to ${points}.`];
  const own = xmlText(
    [...describeScore(result), ...scaling].join(' ').replaceAll('[', '(').replaceAll(']', ')'),
  ).replaceAll('\n', '<br>');
  return [existing.replace(OWN_COMMENT, ''), `[tilejudge: ${own}]`].filter(Boolean).join('<br>');
}

/** Moodle skips a grade that is above the maximum. */
function cappedGrade(row: Gradable, points: number): number {
  return Math.min(points, gradeOf(row, points));
}

/** In any language, the maximum is the same on every row and follows the grade. */
function gradePlace({ table: [head], entries }: Roster): number {
  const isMaximum = (place: number): boolean =>
    positiveNumber(entries[0].cells[place]) !== undefined &&
    entries.every(({ cells }) => cells[place] === entries[0].cells[place]);
  const byHeading = head.findIndex((heading) => columnOf(heading) === 'grade');
  return byHeading >= 0 ? byHeading : [...head.keys()].findLastIndex((place) => isMaximum(place + 1));
}

function filledWorksheet(
  worksheet: Roster,
  place: number,
  context: ImportContext,
  timeOf: TimeOfGrade,
): ImportFile | undefined {
  const [head] = worksheet.table;
  if (columnOf(head[place + 1] ?? '') === 'scale') {
    context.warn(
      `No import file was written for ${worksheet.source}, because its assignment has a scale and no points.`,
    );
    return undefined;
  }
  const points = pointsFor(positiveNumber(worksheet.entries[0].cells[place + 1]), context);
  const found = head.findLastIndex(isTimeHeading);
  const timePlace = found > place ? found : head.length;
  const commentPlace = timePlace + 1;
  // What follows the time is imported too, and so must stay as it is.
  const written = (cells: readonly Cell[], time: string, comment: string): Cell[] => [
    ...Array.from({ length: timePlace }, (_, at) => inert(cells[at])),
    time,
    comment,
    ...Array.from(head.slice(commentPlace + 1), (_, at) => cells[commentPlace + 1 + at]),
  ];
  const rows = context.rows.flatMap((row) => {
    if (!row.entry) return [];
    const { cells } = row.entry;
    const grade = cappedGrade(row, points);
    const time = timeOf(idOfKind(row, 'moodle') ?? '', grade, row.result);
    return [written(cells, time, commentFor(row, points, cells[commentPlace])).with(place, grade)];
  });
  return { head: [written(head, head[timePlace] ?? MODIFIED, head[commentPlace] ?? COMMENTS)], rows, points };
}

function newWorksheet(context: ImportContext, timeOf: TimeOfGrade): ImportFile {
  const points = pointsFor(undefined, context);
  const rows = context.rows.flatMap((row) => {
    const [id, grade] = [idOfKind(row, 'moodle'), cappedGrade(row, points)];
    if (!id) return [];
    const cells = [
      `Participant ${id}`,
      row.student.name,
      row.student.email,
      grade,
      points,
      timeOf(id, grade, row.result),
    ];
    return [[...cells.map(inert), commentFor(row, points)]];
  });
  return { head: [HEADINGS], rows, points };
}

export function moodleFile(context: ImportContext, timeOf: TimeOfGrade): ImportFile | undefined {
  const { gradebook, rows, warn } = context;
  const capped = rows.filter((row) => row.share > 1 && idOfKind(row, 'moodle')).map(({ label }) => label);
  if (capped.length > 0)
    warn(`Moodle takes no extra credit, so its file gives the maximum to ${listed(capped, 3, '; ')}.`);
  const place = gradebook ? gradePlace(gradebook) : -1;
  return gradebook && place >= 0 ? filledWorksheet(gradebook, place, context, timeOf) : newWorksheet(context, timeOf);
}
