import { parse as parseYaml } from 'yaml';
import { InputError, messageOf } from '../core/errors.ts';
import type { ListedFile } from '../platform/archive.ts';
import { decodeText, MB } from '../platform/files.ts';
import type { Student } from '../results/report-schema.ts';

/** One file of the download: whose it is, and what they called it. */
export interface SubmittedFile {
  readonly student: Omit<Student, 'key'>;
  /** The highest counts. Files of one attempt belong together. */
  readonly attempt: number;
  /** Orders two files of one name. */
  readonly serial: number;
  /** Undefined for a receipt, which shows only that something was sent. */
  readonly file: ListedFile | undefined;
}

const CANVAS = /^(?=[^/]*$)([^/]*?)(_LATE)?_(\d+)_(?:(\d+)_([^/]+)|(?:text|link)\.html)$/i;
const MOODLE = /^([^/]*?)_(\d+)_assignsubmission_([a-z]+)_?\/?(.*)$/s;
const BLACKBOARD = /^([^/]+)_attempt_(\d{4}(?:-\d\d){5})(?:\.txt|_(.+))$/s;
const GRADESCOPE_INDEX = 'submission_metadata.yml';
const MAX_INDEX_BYTES = 256 * MB;

export function isCourseName(name: string): boolean {
  return name === GRADESCOPE_INDEX || [CANVAS, MOODLE, BLACKBOARD].some((pattern) => pattern.test(name));
}

function renamed(file: ListedFile, path: string | undefined): ListedFile | undefined {
  return path ? { ...file, path } : undefined;
}

function fromCanvas(file: ListedFile): SubmittedFile | undefined {
  const [, name, late, id, attachment, fileName] = CANVAS.exec(file.path) ?? [];
  if (id === undefined) return undefined;
  // Canvas adds a number to the name of a file that is sent again.
  const original = fileName?.replace(/-\d+(?=(\.tar)?\.\w+$)/, '');
  const student: SubmittedFile['student'] = { name: name || id, system: 'canvas', id, late: late ? true : undefined };
  return { student, attempt: 0, serial: Number(attachment ?? 0), file: renamed(file, original) };
}

function fromMoodle(file: ListedFile): SubmittedFile | undefined {
  const [, name, id, plugin, fileName] = MOODLE.exec(file.path) ?? [];
  if (id === undefined) return undefined;
  return {
    student: { name, system: 'moodle', id },
    attempt: 0,
    serial: 0,
    file: renamed(file, plugin === 'file' ? fileName : undefined),
  };
}

async function blackboardReader(
  files: readonly ListedFile[],
): Promise<(file: ListedFile) => SubmittedFile | undefined> {
  const heads = [...new Set(files.flatMap(({ path }) => BLACKBOARD.exec(path)?.[1] ?? []))];
  // Both the assignment's name and a user's may hold underscores. What all the files share is the assignment's.
  const [first = ''] = heads;
  let prefixLength = first.lastIndexOf('_') + 1;
  while (prefixLength > 0 && !heads.every((head) => head.startsWith(first.slice(0, prefixLength)))) {
    prefixLength = first.slice(0, prefixLength - 1).lastIndexOf('_') + 1;
  }
  const names = new Map<string, string>();
  for (const file of files) {
    const [, head, , fileName] = BLACKBOARD.exec(file.path) ?? [];
    if (!head || fileName || file.size > MB || file.isLink) continue;
    const name = /^Name: *(.+) \(/.exec(await file.read().then(decodeText, () => ''))?.[1];
    if (name) names.set(head, name);
  }
  return (file) => {
    const [, head, time, fileName] = BLACKBOARD.exec(file.path) ?? [];
    if (!head) return undefined;
    const id = head.slice(prefixLength);
    const student: SubmittedFile['student'] = { name: names.get(head) ?? id, system: 'blackboard', id };
    return { student, attempt: Number(time.replaceAll('-', '')), serial: 0, file: renamed(file, fileName) };
  };
}

type GradescopeIndex = Record<string, { ':submitters'?: Record<string, string>[] } | undefined>;

async function fromGradescope(files: readonly ListedFile[], indexFile: ListedFile): Promise<SubmittedFile[]> {
  let index: GradescopeIndex;
  try {
    if (indexFile.size > MAX_INDEX_BYTES) throw new Error('it is too large');
    // Read as plain strings, so that an id keeps its leading zeros.
    index =
      parseYaml(decodeText(await indexFile.read()), {
        schema: 'failsafe',
        logLevel: 'error',
        uniqueKeys: false,
        maxAliasCount: 100_000,
      }) ?? {};
  } catch (error) {
    throw new InputError(
      `${GRADESCOPE_INDEX} cannot be read: ${messageOf(error).split('\n')[0]} Download the submissions again.`,
    );
  }
  return files.flatMap((file) => {
    const [, folder, number, fileName] = /^(submission_(\d+))\/(.*)$/s.exec(file.path) ?? [];
    const submitters = index[folder]?.[':submitters'];
    const text = (value: unknown): string | undefined =>
      typeof value === 'string' && value !== '' ? value : undefined;
    const students = (Array.isArray(submitters) && submitters.length > 0 ? submitters : [{}]).map(
      (fields): SubmittedFile['student'] => ({
        name: text(fields?.[':name']) ?? folder,
        system: 'gradescope',
        id: text(fields?.[':sid']),
        email: text(fields?.[':email']),
      }),
    );
    return folder
      ? students.map((student) => ({ student, attempt: Number(number), serial: 0, file: renamed(file, fileName) }))
      : [];
  });
}

/** A file, a folder or an archive that is named after its student. */
function fromPlain(file: ListedFile): SubmittedFile {
  const [, top, inner] = /^((?:\.{0,2}\/)*[^/]*)(?:\/(.*))?$/s.exec(file.path) ?? [];
  const [, attempt, inAttempt] = /^(?:attempt|submission)[ _-]?(\d+)\/(.+)$/is.exec(inner ?? '') ?? [];
  const name = inner === undefined ? top.replace(/(?<=.)(\.tar)?\.[a-z\d+]{1,5}$/i, '') : top;
  // A path that starts outside keeps its start, and so is refused when the student's files are read.
  const path = top.includes('/') ? file.path : (inAttempt ?? inner ?? top);
  return { student: { name }, attempt: Number(attempt ?? 0), serial: 0, file: renamed(file, path) };
}

/** Works out which system made the download, and whose each file is. */
export async function submittedFilesIn(files: readonly ListedFile[]): Promise<SubmittedFile[]> {
  const index = files.find(({ path }) => path === GRADESCOPE_INDEX);
  if (index) return fromGradescope(files, index);
  const own = files.filter(({ path }) => !/^readme(\.\w+)?$/i.test(path));
  const readers = [fromMoodle, await blackboardReader(own), fromCanvas];
  const reader = readers.find((read) => own.filter(read).length * 2 > own.length);
  return own.map((file) => reader?.(file) ?? fromPlain(file));
}
