import { parse } from 'csv-parse/sync';
import { diagnostic } from '../core/diagnostics.ts';
import { InputError, messageOf } from '../core/errors.ts';
import type { Student } from '../results/report-schema.ts';
import type { Row } from './rows.ts';
import { keyOf } from './rows.ts';

export interface RosterEntry {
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
export function parseRoster(text: string, source: string): RosterEntry[] {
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
const CLUES: readonly (readonly [
  (entry: RosterEntry) => readonly string[],
  (student: Student) => string | undefined,
])[] = [
  [({ email }) => (email ? [email] : []), ({ email, name }) => email ?? name],
  [({ ids }) => ids.slice(0, 1), ({ id, name }) => id ?? name],
  [({ ids, email }) => [...ids, ...(email ? [email.split('@')[0]] : [])], ({ id, name }) => id ?? name],
  [({ name }) => spellings(name), ({ name }) => squashed(name)],
];

/** Gives students the roster's names and ids, and adds a row for each who sent nothing. */
export function withRoster(rows: readonly Row[], roster: readonly RosterEntry[]): Row[] {
  const matched = new Map<Row, RosterEntry>();
  const unmatched = new Set(roster);
  const namesakes = new Map<Row, RosterEntry[]>();
  for (const [ofEntry, ofStudent] of CLUES) {
    const entriesByClue = new Map<string, RosterEntry[]>();
    for (const entry of unmatched)
      for (const clue of new Set(ofEntry(entry)))
        entriesByClue.set(clue.toLowerCase(), [...(entriesByClue.get(clue.toLowerCase()) ?? []), entry]);
    const claims = rows
      .filter((row) => !matched.has(row))
      .map((row) => ({ row, entries: entriesByClue.get(ofStudent(row.student)?.toLowerCase() ?? '') ?? [] }));
    const claimCounts = new Map<RosterEntry, number>();
    for (const entry of claims.flatMap(({ entries }) => entries))
      claimCounts.set(entry, (claimCounts.get(entry) ?? 0) + 1);
    for (const { row, entries } of claims) {
      if (entries.length === 1 && claimCounts.get(entries[0]) === 1) {
        matched.set(row, entries[0]);
        unmatched.delete(entries[0]);
      } else if (entries.length > 0) {
        namesakes.set(row, entries);
      }
    }
  }
  const present = rows.map((row) => {
    const { student, diagnostics } = row;
    const entry = matched.get(row);
    if (entry)
      return {
        ...row,
        student: { ...student, name: entry.name, id: student.id ?? entry.ids[0], email: student.email ?? entry.email },
      };
    const note = diagnostic(namesakes.has(row) ? 'namesake' : 'not-on-roster', {});
    return { ...row, diagnostics: [...diagnostics, note] };
  });
  const doubtful = new Set([...namesakes].flatMap(([row, entries]) => (matched.has(row) ? [] : entries)));
  const absent = [...unmatched].map((entry): Row => {
    const student = { name: entry.name, id: entry.ids[0], email: entry.email };
    const diagnostics = doubtful.has(entry) ? [diagnostic('may-be-theirs', {})] : [];
    return { student: { ...student, key: keyOf(student) }, files: undefined, diagnostics };
  });
  return [...present, ...absent];
}
