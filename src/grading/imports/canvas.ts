import { type Cell, inert } from '../../report/csv.ts';
import { squashed } from '../roster/names.ts';
import type { Table } from '../roster/table.ts';
import { type Assignment, chooseAssignment } from './assignment.ts';
import {
  type Gradable,
  gradeOf,
  type ImportContext,
  type ImportFile,
  idOfKind,
  pointsFor,
  positiveNumber,
} from './import-file.ts';

const STUDENT_HEADINGS = ['Student', 'ID', 'Section'];

/** An assignment's heading ends in its id. */
function assignmentsIn([head, ...rows]: Table): Assignment[] {
  const maxima = rows.find(([first]) => /points possible/i.test(first)) ?? [];
  return head.flatMap((heading, place) => {
    const [, title] = /^(.*) \(\d+\)$/s.exec(heading) ?? [];
    const isTotal = maxima[place] === '(read only)';
    return title === undefined || isTotal ? [] : { heading, title, place, maximum: positiveNumber(maxima[place]) };
  });
}

/** Without an id, Canvas takes the first student of that name. */
function studentCells(row: Gradable): Cell[] | undefined {
  const id = idOfKind(row, 'canvas');
  const isFindable = id !== undefined || (!row.hasNamesake && idOfKind(row, 'canvas-anonymous') === undefined);
  return isFindable ? [row.student.name, id, ''] : undefined;
}

/** The gradebook's other assignments are left out, or their grades would be set back to what they were in it. */
export function canvasFile(context: ImportContext): ImportFile | undefined {
  const { gradebook, rows, problem } = context;
  const assignment = chooseAssignment(gradebook ? assignmentsIn(gradebook.table) : [], context);
  if (assignment === 'unclear') return undefined;
  const points = pointsFor(assignment?.maximum, context);
  const [head = STUDENT_HEADINGS] = gradebook?.table ?? [];
  const width = head.map(squashed).indexOf('section') + 1;
  const padded = (cells: readonly Cell[]): Cell[] => Array.from({ length: width }, (_, place) => inert(cells[place]));
  return {
    head: [
      [...padded(head), inert(assignment?.heading ?? context.assignment ?? problem)],
      [...padded(['Points Possible']), points],
    ],
    rows: rows.flatMap((row) => {
      const cells = gradebook ? row.entry?.cells : studentCells(row);
      return cells ? [[...padded(cells), gradeOf(row, points)]] : [];
    }),
    points,
    assignment: assignment?.heading,
  };
}
