import { type Cell, inert } from '../../report/csv.ts';
import { isTimeHeading } from '../roster/gradebooks.ts';
import { columnOf } from '../roster/headings.ts';
import type { Roster } from '../roster/roster.ts';
import { gradeOf, type ImportContext, type ImportFile, idOfKind, pointsFor, positiveNumber } from './import-file.ts';

const MODIFIED = 'Last modified (grade)';
const HEADINGS = ['Identifier', 'Full name', 'Email address', 'Grade', 'Maximum Grade', MODIFIED];

/**
 * When a participant's grade got this value. Moodle skips a row that looks older than the grade that it has, so a
 * regrade gets through, and a grade that was changed by hand in Moodle since then stays.
 */
export type TimeOfGrade = (participant: string, grade: number) => string;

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
  // The feedback that follows the time is imported too, and so must stay as it is.
  const written = (cells: readonly Cell[], time: string): Cell[] =>
    Array.from({ length: Math.max(head.length, timePlace + 1) }, (_, at) =>
      at < timePlace ? inert(cells[at]) : at === timePlace ? time : cells[at],
    );
  const rows = context.rows.flatMap((row) => {
    const grade = gradeOf(row, points);
    return row.entry ? [written(row.entry.cells, timeOf(idOfKind(row, 'moodle') ?? '', grade)).with(place, grade)] : [];
  });
  return { head: [written(head, head[timePlace] ?? MODIFIED)], rows, points };
}

export function moodleFile(context: ImportContext, timeOf: TimeOfGrade): ImportFile | undefined {
  const place = context.gradebook ? gradePlace(context.gradebook) : -1;
  if (context.gradebook && place >= 0) return filledWorksheet(context.gradebook, place, context, timeOf);
  const points = pointsFor(undefined, context);
  const rows = context.rows.flatMap((row) => {
    const [id, grade] = [idOfKind(row, 'moodle'), gradeOf(row, points)];
    return id
      ? [[`Participant ${id}`, row.student.name, row.student.email, grade, points, timeOf(id, grade)].map(inert)]
      : [];
  });
  return { head: [HEADINGS], rows, points };
}
