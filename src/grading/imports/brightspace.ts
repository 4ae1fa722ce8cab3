import { inert } from '../../report/csv.ts';
import { squashed } from '../roster/names.ts';
import type { Table } from '../roster/table.ts';
import { type Assignment, chooseAssignment } from './assignment.ts';
import { gradeOf, type ImportContext, type ImportFile, idOfKind, pointsFor, positiveNumber } from './import-file.ts';

const ID_HEADINGS = ['orgdefinedid', 'username'];

function assignmentsIn([head]: Table): Assignment[] {
  return head.flatMap((heading, place) => {
    const [, title, maximum] = /^(.*) Points Grade(?: <.*?MaxPoints:([\d.,]+).*)?$/s.exec(heading) ?? [];
    return title === undefined ? [] : { heading, title, place, maximum: positiveNumber(maximum) };
  });
}

/** It knows students by their number or their user name, and never by the id in its own downloads. */
export function brightspaceFile(context: ImportContext): ImportFile | undefined {
  const { gradebook, rows, problem } = context;
  if (!gradebook && !rows.some(({ student }) => student.system === 'brightspace')) return undefined;
  const assignment = chooseAssignment(gradebook ? assignmentsIn(gradebook.table) : [], context);
  if (assignment === 'unclear') return undefined;
  const points = pointsFor(assignment?.maximum, context);
  const kind = rows.some((row) => idOfKind(row, 'number')) ? 'number' : 'login';
  const [head = [kind === 'number' ? 'OrgDefinedId' : 'Username']] = gradebook?.table ?? [];
  const places = [...head.keys()].filter((place) => ID_HEADINGS.includes(squashed(head[place])));
  const graded = rows.flatMap((row) => {
    const ids = gradebook ? places.map((place) => row.entry?.cells[place]) : [idOfKind(row, kind)];
    return ids.some(Boolean) ? [[...ids.map(inert), gradeOf(row, points), '#']] : [];
  });
  if (graded.length === 0 && !gradebook)
    context.warn(
      `Brightspace imports grades by student number or user name. Give its grade export as ${context.nameOption('roster')}.`,
    );
  const heading = assignment?.heading ?? `${context.assignment ?? problem} Points Grade`;
  return {
    head: [[...places.map((place) => head[place]), heading, 'End-of-Line Indicator'].map(inert)],
    rows: graded,
    points,
    assignment: assignment?.heading,
  };
}
