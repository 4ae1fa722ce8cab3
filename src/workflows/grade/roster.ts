import { parse } from 'csv-parse/sync';
import { InputError, messageOf } from '../../errors.ts';
import type { Student } from '../../judge/report-schema.ts';
import { type Entrant, keyOf } from './entrants.ts';

export interface RosterRow {
  readonly name: string;
  /** The first is the one to report. */
  readonly ids: readonly string[];
  readonly email: string | undefined;
}

const COLUMNS = {
  name: /^(student|name|fullname|studentname)$/,
  first: /^(first|given)(names?)?$|^forename$/,
  last: /^(last|family)(name)?$|^surname$/,
  id: /^(id|identifier|sid|(student|user|sisuser|sislogin|login)id|(id|student)(number|no)|username|login|netid)$/,
  email: /^e?mail(address)?$/,
};
const MAX_TITLE_ROWS = 10;
const NOT_A_STUDENT = /^(points possible|student, test|test student|```\w*)$/i;

/** Lower case, with no accents, spaces or punctuation. */
function squashed(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

function headingCount(row: readonly string[]): number {
  return row.filter((cell) => Object.values(COLUMNS).some((pattern) => pattern.test(squashed(cell)))).length;
}

/** A class list as a spreadsheet saves it, or a plain list of names. */
export function parseRoster(text: string, source: string): RosterRow[] {
  if (/[\0\ufffd]/.test(text))
    throw new InputError(`${source} is not UTF-8 text. Save it from your spreadsheet as "CSV UTF-8".`);
  const read = (delimiter: string): string[][] => {
    try {
      return parse(text, {
        delimiter,
        relax_column_count: true,
        relax_quotes: true,
        record_delimiter: ['\r\n', '\n', '\r'],
      }).map((row) => row.map((cell) => cell.trim()));
    } catch (error) {
      throw new InputError(`${source}: ${messageOf(error)}. Save it again as CSV.`);
    }
  };
  const tables = [',', ';', '\t', '|'].map(read).map((rows) => {
    const counts = rows.slice(0, MAX_TITLE_ROWS).map(headingCount);
    const headings = Math.max(0, ...counts);
    return { rows, headings, at: counts.indexOf(headings) };
  });
  const table = tables.reduce((best, other) => (other.headings > best.headings ? other : best));
  if (table.headings === 0 && /[;\t@]|,.*,|,\s*\d|\d\s*,/.test(text)) {
    throw new InputError(`${source} has no heading that we know. Start it with a line such as: name,id,email`);
  }
  const [head, ...body] = table.headings > 0 ? table.rows.slice(table.at) : [['name'], ...tables[2].rows];
  const headings = head.map(squashed);
  const headLine = head.join();
  const rows = body.flatMap((row) => {
    // A lone column may hold "Last, First" with no quotes.
    const cells = head.length === 1 ? [row.filter(Boolean).join(', ')] : row;
    const under = (pattern: RegExp): string[] =>
      cells.filter((cell, column) => cell !== '' && pattern.test(headings[column] ?? ''));
    const ids = under(COLUMNS.id).map((id) => id.replace(/^Participant /, '').replace(/^(\d+)\.0+$/, '$1'));
    const [email] = under(COLUMNS.email);
    const name =
      under(COLUMNS.name)[0] ?? ([...under(COLUMNS.first), ...under(COLUMNS.last)].join(' ') || (ids[0] ?? email));
    return name === undefined || NOT_A_STUDENT.test(name) || cells.join() === headLine
      ? []
      : [{ name: name.replace(/\s+/g, ' '), ids, email }];
  });
  if (rows.length === 0) throw new InputError(`${source} lists no student. Put one on each line below the heading.`);
  return [...new Map(rows.map((row) => [JSON.stringify(row), row])).values()];
}

/** The name with its words in each order that keeps them in a ring: "first last" and "last first". */
function spellings(name: string): string[] {
  const words = name
    .split(/[\s,._]+/)
    .map(squashed)
    .filter(Boolean)
    .slice(0, 10);
  return words.map((_, start) => [...words.slice(start), ...words.slice(0, start)].join(''));
}

/** Ways to recognise a student, the surest first: what the roster says, and what the download says. */
const CLUES: readonly (readonly [(row: RosterRow) => readonly string[], (student: Student) => string | undefined])[] = [
  [({ email }) => (email ? [email] : []), ({ email, name }) => email ?? name],
  [({ ids }) => ids.slice(0, 1), ({ id, name }) => id ?? name],
  [({ ids, email }) => [...ids, ...(email ? [email.split('@')[0]] : [])], ({ id, name }) => id ?? name],
  [({ name }) => spellings(name), ({ name }) => squashed(name)],
];

/** Gives students the roster's names and ids, and adds a row for each who sent nothing. */
export function withRoster(entrants: readonly Entrant[], roster: readonly RosterRow[]): Entrant[] {
  const matched = new Map<Entrant, RosterRow>();
  const unmatched = new Set(roster);
  const namesakes = new Map<Entrant, RosterRow[]>();
  for (const [ofRow, ofStudent] of CLUES) {
    const rowsByClue = new Map<string, RosterRow[]>();
    for (const row of unmatched)
      for (const clue of new Set(ofRow(row)))
        rowsByClue.set(clue.toLowerCase(), [...(rowsByClue.get(clue.toLowerCase()) ?? []), row]);
    const claims = entrants
      .filter((entrant) => !matched.has(entrant))
      .map((entrant) => ({ entrant, rows: rowsByClue.get(ofStudent(entrant.student)?.toLowerCase() ?? '') ?? [] }));
    const claimCounts = new Map<RosterRow, number>();
    for (const row of claims.flatMap(({ rows }) => rows)) claimCounts.set(row, (claimCounts.get(row) ?? 0) + 1);
    for (const { entrant, rows } of claims) {
      if (rows.length === 1 && claimCounts.get(rows[0]) === 1) {
        matched.set(entrant, rows[0]);
        unmatched.delete(rows[0]);
      } else if (rows.length > 0) {
        namesakes.set(entrant, rows);
      }
    }
  }
  const present = entrants.map((entrant) => {
    const { student, notes } = entrant;
    const row = matched.get(entrant);
    if (row)
      return {
        ...entrant,
        student: { ...student, name: row.name, id: student.id ?? row.ids[0], email: student.email ?? row.email },
      };
    const note = namesakes.has(entrant)
      ? 'The roster does not tell which student of this name this is.'
      : 'Not found on the roster.';
    return { ...entrant, notes: [...notes, note] };
  });
  const doubtful = new Set([...namesakes].flatMap(([entrant, rows]) => (matched.has(entrant) ? [] : rows)));
  const absent = [...unmatched].map((row): Entrant => {
    const person = { name: row.name, id: row.ids[0], email: row.email };
    const notes = doubtful.has(row) ? ['A submission under this name may be theirs.'] : [];
    return { student: { ...person, key: keyOf(person) }, items: undefined, notes };
  });
  return [...present, ...absent];
}
