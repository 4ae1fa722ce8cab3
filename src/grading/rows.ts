import type { Diagnostic } from '../core/diagnostics.ts';
import { diagnostic } from '../core/diagnostics.ts';
import type { ListedFile } from '../platform/archive.ts';
import { fingerprint } from '../platform/hash.ts';
import type { Student } from '../results/report-schema.ts';
import type { SubmittedFile } from './course-systems.ts';

const MAX_KEY_LENGTH = 40;
const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)$/i;

/** One row of the grades, before it is judged. */
export interface Row {
  readonly student: Student;
  /** The files of their last attempt. Undefined if they sent nothing. */
  readonly files: readonly ListedFile[] | undefined;
  readonly diagnostics: readonly Diagnostic[];
}

export interface LabelledRow extends Row {
  /** The student's name, made distinct in the class. */
  readonly label: string;
}

function identityOf({ name, id, email }: Omit<Student, 'key'>): string {
  return JSON.stringify([name.normalize(), id, email]);
}

/** A file name that depends on no one else in the class, so that it is the same in every run. */
export function keyOf(student: Omit<Student, 'key'>): string {
  const full = [student.name, student.id === student.name ? undefined : student.id]
    .filter(Boolean)
    .join('_')
    .normalize();
  const safe = [...full.replace(/[^\p{L}\p{M}\p{N}_-]+/gu, '_').replace(/^-/, '_')].slice(0, MAX_KEY_LENGTH).join('');
  const isFaithful =
    safe === full.replaceAll(' ', '_') && safe !== '' && !WINDOWS_DEVICE.test(safe) && (student.id || !student.email);
  return isFaithful ? safe : withDigest(safe, student);
}

function withDigest(key: string, student: Omit<Student, 'key'>): string {
  return `${key}_${fingerprint(identityOf(student)).slice(0, 6)}`;
}

export function rowsFrom(submitted: readonly SubmittedFile[]): Row[] {
  const byStudent = new Map<string, SubmittedFile[]>();
  for (const sentFile of submitted) {
    const identity = identityOf(sentFile.student);
    if (!byStudent.get(identity)?.push(sentFile)) byStudent.set(identity, [sentFile]);
  }
  return [...byStudent.values()].map((own) => {
    const attempts = [...new Set(own.map(({ attempt }) => attempt))].sort((a, b) => a - b);
    const last = own.filter(({ attempt }) => attempt === attempts.at(-1)).sort((a, b) => a.serial - b.serial);
    const sent = last.flatMap(({ file }) => file ?? []);
    const files = [...new Map(sent.map((file) => [file.path, file])).values()];
    const { student } = last[last.length - 1];
    const diagnostics = files.length < sent.length ? [diagnostic('sent-twice', {})] : [];
    return {
      student: { ...student, key: keyOf(student), attempts: attempts.length > 1 ? attempts.length : undefined },
      files,
      diagnostics,
    };
  });
}

/** In name order, with keys that differ even where a file system ignores case, and a distinct label each. */
export function lineUp(rows: readonly Row[]): LabelledRow[] {
  const tally = (values: readonly string[]): Map<string, number> =>
    values.reduce((counts, value) => counts.set(value, (counts.get(value) ?? 0) + 1), new Map<string, number>());
  const keys = tally(rows.map(({ student }) => student.key.toLowerCase()));
  const names = tally(rows.map(({ student }) => student.name));
  const { compare } = new Intl.Collator('en', { numeric: true });
  return rows
    .map((row) => {
      const { student } = row;
      const key = keys.get(student.key.toLowerCase()) === 1 ? student.key : withDigest(student.key, student);
      const label =
        names.get(student.name) === 1 ? student.name : `${student.name} (${student.id ?? student.email ?? key})`;
      return { ...row, student: { ...student, key }, label };
    })
    .sort((a, b) => compare(a.label, b.label));
}
