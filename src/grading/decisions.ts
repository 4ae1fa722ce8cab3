// Keeps each decision with its student, while rosters and submissions come and go.

import type { Decision } from '../results/report-schema.ts';
import type { StoredDecision } from './folder/record-schema.ts';
import { identityOfEntry, type RosterEntry } from './roster/roster.ts';
import type { Row } from './rows.ts';

/** The surest comes first. */
function marksOf(entry: RosterEntry): string[] {
  const { ids, email } = entry;
  return [
    identityOfEntry(entry),
    ...ids.map(({ kind, value }) => `${kind} ${value}`),
    ...(email ? [email.toLowerCase()] : []),
  ];
}

export function aboutRow({ label, entry, handin, student }: Row): StoredDecision['about'] {
  return { label, marks: entry ? marksOf(entry) : [], handin: handin?.key === student.key ? handin.key : undefined };
}

/** The rows that each decision is about: one, or none, or those of a team that had one row when it was made. */
export function rowFinder(rows: readonly Row[]): (decision: StoredDecision) => readonly Row[] {
  const marked = rows.flatMap((row) => (row.entry ? marksOf(row.entry) : []).map((mark) => ({ mark, row })));
  const byMark = Map.groupBy(marked, ({ mark }) => mark);
  const byHandin = Map.groupBy(rows, ({ handin }) => handin?.key);
  return ({ about: { marks, handin } }) => {
    const [only] = marks.map((mark) => byMark.get(mark)).find((owners) => owners?.length === 1) ?? [];
    return only ? [only.row] : (handin !== undefined && byHandin.get(handin)) || [];
  };
}

/** A deadline is moved in the expectation of new files, and a later score leaves an earlier one no effect. */
function decisionsFor({ handin }: Row, stored: readonly StoredDecision[]): Decision[] {
  const lastScore = stored.findLastIndex(({ score }) => score !== undefined);
  return stored.map(({ about: _about, filesId, ...decision }, index) => {
    const { score, add, daysLate, extension } = decision;
    const isAboutPoints = (score ?? add) !== undefined;
    const dependsOnFiles = daysLate !== undefined || (isAboutPoints ? index >= lastScore : extension === undefined);
    return { ...decision, isStale: (dependsOnFiles && filesId !== handin?.filesId) || undefined };
  });
}

export function classDecisions(
  rows: readonly Row[],
  stored: readonly StoredDecision[],
): { byRow: Map<Row, Decision[]>; strays: StoredDecision[] } {
  const rowsOf = rowFinder(rows);
  const placed = stored.flatMap((decision) => rowsOf(decision).map((row) => ({ row, decision })));
  const byRow = [...Map.groupBy(placed, ({ row }) => row)].map(([row, own]): [Row, Decision[]] => [
    row,
    decisionsFor(
      row,
      own.map(({ decision }) => decision),
    ),
  ]);
  return { byRow: new Map(byRow), strays: stored.filter((decision) => rowsOf(decision).length === 0) };
}
