import { InputError } from '../../core/errors.ts';
import type { IdKind } from '../../results/report-schema.ts';
import { type GradebookSystem, gradebookOf } from './gradebooks.ts';
import { type Column, columnOf } from './headings.ts';
import type { Table } from './table.ts';

export interface Id {
  readonly kind: IdKind;
  readonly value: string;
}

export interface RosterEntry {
  readonly name: string;
  /** False if the roster has no name for them, and `name` is one of their ids. */
  readonly isNamed: boolean;
  /** The first is the one to show. */
  readonly ids: readonly Id[];
  readonly email: string | undefined;
  readonly group: string | undefined;
  /** Its row of the table. */
  readonly cells: readonly string[];
}

export interface Roster {
  readonly source: string;
  readonly table: Table;
  /** Set if it is a course system's own file. */
  readonly gradebook: GradebookSystem | undefined;
  readonly entries: readonly RosterEntry[];
}

type Role = Column | 'moodle' | undefined;

const NOT_A_STUDENT = /^(points possible|student, test|test student|```\w*)$/i;
const ID_ROLES = ['canvas', 'moodle', 'number', 'login'] as const;

/** A heading such as "ID" means a student number, except in a course system's own file. */
function rolesOf([head, ...rows]: Table, gradebook: GradebookSystem | undefined): Role[] {
  const roles: Role[] = head.map(columnOf);
  if (gradebook === 'canvas') roles[roles.indexOf('number')] = 'canvas';
  if (gradebook === 'moodle') {
    roles[0] = 'moodle';
    const isDistinct = new Set(rows.map((row) => row[1])).size * 2 > rows.length;
    if (
      isDistinct &&
      !roles.some((role) => role === 'fullName' || role === 'name') &&
      !/^stat/i.test(head[1] ?? 'stat')
    )
      roles[1] ??= 'fullName';
  }
  const holdsEmails = (place: number): boolean =>
    rows.length > 0 && rows.every((row) => /^[^@\s]+@\S+$/.test(row[place] ?? ''));
  return roles.map((role, place) => role ?? (!roles.includes('email') && holdsEmails(place) ? 'email' : undefined));
}

function entryOf(cells: readonly string[], places: ReadonlyMap<Role, number[]>): RosterEntry | undefined {
  const under = (role: Role): string[] => (places.get(role) ?? []).flatMap((place) => cells[place] || []);
  const ids = ID_ROLES.flatMap((kind) =>
    under(kind).map((text) => ({
      kind,
      // Brightspace puts # before an id, and a spreadsheet may put .0 after one.
      value: kind === 'moodle' ? text.replace(/^\D+/, '') : text.replace(/^#/, '').replace(/^(\d+)\.0+$/, '$1'),
    })),
  );
  const [[email], [group], [first], [last], [either]] = (['email', 'group', 'first', 'last', 'name'] as const).map(
    under,
  );
  const halves =
    places.has('first') && places.has('last') ? [first, last] : [first ?? either, last ?? (first && either)];
  const name = under('fullName')[0] ?? (halves.filter(Boolean).join(' ') || either);
  const shown = name ?? under('moodle')[0] ?? ids[0]?.value ?? email;
  if (shown === undefined || NOT_A_STUDENT.test(shown)) return undefined;
  return { name: shown.replace(/\s+/g, ' '), isNamed: name !== undefined, ids, email, group, cells };
}

export function identityOfEntry({ name, ids, email }: RosterEntry): string {
  return JSON.stringify([name, ids, email]);
}

export function rosterOf(source: string, table: Table): Roster {
  const [head, ...rows] = table;
  const gradebook = gradebookOf(table);
  const roles = rolesOf(table, gradebook);
  const places = Map.groupBy(roles.keys(), (place) => roles[place]);
  const headLine = head.join();
  const entries = rows.flatMap((row) => {
    // A lone column may hold "Last, First" with no quotes.
    const cells = head.length === 1 ? [row.filter(Boolean).join(', ')] : row;
    return (cells.join() !== headLine && entryOf(cells, places)) || [];
  });
  if (entries.length === 0) throw new InputError(`${source} lists no student. Put one on each line below the heading.`);
  return {
    source,
    table,
    gradebook,
    entries: [...new Map(entries.map((entry) => [identityOfEntry(entry), entry])).values()],
  };
}
