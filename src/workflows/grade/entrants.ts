import type { Student } from '../../judge/report-schema.ts';
import type { Item } from '../../platform/archive.ts';
import { fingerprint } from '../../platform/hash.ts';
import type { Person, Upload } from './course-systems.ts';

const MAX_KEY_LENGTH = 40;
const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)$/i;

/** Someone who gets a row. */
export interface Entrant {
  readonly student: Student;
  /** The files of their last attempt. Undefined if they sent nothing. */
  readonly items: readonly Item[] | undefined;
  readonly notes: readonly string[];
}

function identityOf({ name, id, email }: Person): string {
  return JSON.stringify([name.normalize(), id, email]);
}

/** A file name that depends on no one else in the class, so that it is the same in every run. */
export function keyOf(person: Person): string {
  const full = [person.name, person.id === person.name ? undefined : person.id].filter(Boolean).join('_').normalize();
  const safe = [...full.replace(/[^\p{L}\p{M}\p{N}_-]+/gu, '_').replace(/^-/, '_')].slice(0, MAX_KEY_LENGTH).join('');
  const isFaithful =
    safe === full.replaceAll(' ', '_') && safe !== '' && !WINDOWS_DEVICE.test(safe) && (person.id || !person.email);
  return isFaithful ? safe : withDigest(safe, person);
}

function withDigest(key: string, person: Person): string {
  return `${key}_${fingerprint(identityOf(person)).slice(0, 6)}`;
}

export function entrantsFrom(uploads: readonly Upload[]): Entrant[] {
  const byPerson = new Map<string, Upload[]>();
  for (const upload of uploads) {
    const identity = identityOf(upload.person);
    if (!byPerson.get(identity)?.push(upload)) byPerson.set(identity, [upload]);
  }
  return [...byPerson.values()].map((own) => {
    const attempts = [...new Set(own.map(({ attempt }) => attempt))].sort((a, b) => a - b);
    const last = own.filter(({ attempt }) => attempt === attempts.at(-1)).sort((a, b) => a.serial - b.serial);
    const sent = last.flatMap(({ item }) => item ?? []);
    const items = [...new Map(sent.map((item) => [item.path, item])).values()];
    const { person } = last[last.length - 1];
    const notes = items.length < sent.length ? ['A file was sent more than once. The latest copy was graded.'] : [];
    return {
      student: { ...person, key: keyOf(person), attempts: attempts.length > 1 ? attempts.length : undefined },
      items,
      notes,
    };
  });
}

/** In name order, with keys that differ even where a file system ignores case, and a distinct label each. */
export function lineUp(entrants: readonly Entrant[]): (Entrant & { label: string })[] {
  const tally = (values: readonly string[]): Map<string, number> =>
    values.reduce((counts, value) => counts.set(value, (counts.get(value) ?? 0) + 1), new Map<string, number>());
  const keys = tally(entrants.map(({ student }) => student.key.toLowerCase()));
  const names = tally(entrants.map(({ student }) => student.name));
  const { compare } = new Intl.Collator('en', { numeric: true });
  return entrants
    .map((entrant) => {
      const { student } = entrant;
      const key = keys.get(student.key.toLowerCase()) === 1 ? student.key : withDigest(student.key, student);
      const label =
        names.get(student.name) === 1 ? student.name : `${student.name} (${student.id ?? student.email ?? key})`;
      return { ...entrant, student: { ...student, key }, label };
    })
    .sort((a, b) => compare(a.label, b.label));
}
