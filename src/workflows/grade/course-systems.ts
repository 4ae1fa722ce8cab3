import { parse as parseYaml } from 'yaml';
import { InputError, messageOf } from '../../errors.ts';
import type { Student } from '../../judge/report-schema.ts';
import type { Item } from '../../platform/archive.ts';
import { decodeText, MB } from '../../platform/files.ts';

export type Person = Pick<Student, 'name' | 'system' | 'id' | 'email' | 'late'>;

/** One file of the download: whose it is, and what they called it. */
export interface Upload {
  readonly person: Person;
  /** The highest counts. Files of one attempt belong together. */
  readonly attempt: number;
  /** Orders two files of one name. */
  readonly serial: number;
  /** Undefined for a receipt, which shows only that something was sent. */
  readonly item: Item | undefined;
}

const CANVAS = /^(?=[^/]*$)([^/]*?)(_LATE)?_(\d+)_(?:(\d+)_([^/]+)|(?:text|link)\.html)$/i;
const MOODLE = /^([^/]*?)_(\d+)_assignsubmission_([a-z]+)_?\/?(.*)$/s;
const BLACKBOARD = /^([^/]+)_attempt_(\d{4}(?:-\d\d){5})(?:\.txt|_(.+))$/s;
const GRADESCOPE_INDEX = 'submission_metadata.yml';
const MAX_INDEX_BYTES = 256 * MB;

export function isCourseName(name: string): boolean {
  return name === GRADESCOPE_INDEX || [CANVAS, MOODLE, BLACKBOARD].some((pattern) => pattern.test(name));
}

function renamed(item: Item, path: string | undefined): Item | undefined {
  return path ? { ...item, path } : undefined;
}

function fromCanvas(item: Item): Upload | undefined {
  const [, name, late, id, attachment, file] = CANVAS.exec(item.path) ?? [];
  if (id === undefined) return undefined;
  // Canvas adds a number to the name of a file that is sent again.
  const original = file?.replace(/-\d+(?=(\.tar)?\.\w+$)/, '');
  const person: Person = { name: name || id, system: 'canvas', id, late: late ? true : undefined };
  return { person, attempt: 0, serial: Number(attachment ?? 0), item: renamed(item, original) };
}

function fromMoodle(item: Item): Upload | undefined {
  const [, name, id, plugin, file] = MOODLE.exec(item.path) ?? [];
  if (id === undefined) return undefined;
  return {
    person: { name, system: 'moodle', id },
    attempt: 0,
    serial: 0,
    item: renamed(item, plugin === 'file' ? file : undefined),
  };
}

async function blackboardReader(items: readonly Item[]): Promise<(item: Item) => Upload | undefined> {
  const heads = [...new Set(items.flatMap(({ path }) => BLACKBOARD.exec(path)?.[1] ?? []))];
  // Both the assignment's name and a user's may hold underscores. What all the files share is the assignment's.
  const [first = ''] = heads;
  let prefixLength = first.lastIndexOf('_') + 1;
  while (prefixLength > 0 && !heads.every((head) => head.startsWith(first.slice(0, prefixLength)))) {
    prefixLength = first.slice(0, prefixLength - 1).lastIndexOf('_') + 1;
  }
  const names = new Map<string, string>();
  for (const item of items) {
    const [, head, , file] = BLACKBOARD.exec(item.path) ?? [];
    if (!head || file || item.size > MB || item.isLink) continue;
    const name = /^Name: *(.+) \(/.exec(await item.read().then(decodeText, () => ''))?.[1];
    if (name) names.set(head, name);
  }
  return (item) => {
    const [, head, time, file] = BLACKBOARD.exec(item.path) ?? [];
    if (!head) return undefined;
    const id = head.slice(prefixLength);
    const person: Person = { name: names.get(head) ?? id, system: 'blackboard', id };
    return { person, attempt: Number(time.replaceAll('-', '')), serial: 0, item: renamed(item, file) };
  };
}

type GradescopeIndex = Record<string, { ':submitters'?: Record<string, string>[] } | undefined>;

async function fromGradescope(items: readonly Item[], indexFile: Item): Promise<Upload[]> {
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
  return items.flatMap((item) => {
    const [, folder, number, file] = /^(submission_(\d+))\/(.*)$/s.exec(item.path) ?? [];
    const submitters = index[folder]?.[':submitters'];
    const text = (value: unknown): string | undefined =>
      typeof value === 'string' && value !== '' ? value : undefined;
    const people = (Array.isArray(submitters) && submitters.length > 0 ? submitters : [{}]).map(
      (fields): Person => ({
        name: text(fields?.[':name']) ?? folder,
        system: 'gradescope',
        id: text(fields?.[':sid']),
        email: text(fields?.[':email']),
      }),
    );
    return folder
      ? people.map((person) => ({ person, attempt: Number(number), serial: 0, item: renamed(item, file) }))
      : [];
  });
}

/** A file, a folder or an archive that is named after its student. */
function fromPlain(item: Item): Upload {
  const [, top, inner] = /^((?:\.{0,2}\/)*[^/]*)(?:\/(.*))?$/s.exec(item.path) ?? [];
  const [, attempt, inAttempt] = /^(?:attempt|submission)[ _-]?(\d+)\/(.+)$/is.exec(inner ?? '') ?? [];
  const name = inner === undefined ? top.replace(/(?<=.)(\.tar)?\.[a-z\d+]{1,5}$/i, '') : top;
  // A path that starts outside keeps its start, and so is refused when the student's files are read.
  const path = top.includes('/') ? item.path : (inAttempt ?? inner ?? top);
  return { person: { name }, attempt: Number(attempt ?? 0), serial: 0, item: renamed(item, path) };
}

/** Works out which system made the download, and whose each file is. */
export async function uploadsIn(items: readonly Item[]): Promise<Upload[]> {
  const index = items.find(({ path }) => path === GRADESCOPE_INDEX);
  if (index) return fromGradescope(items, index);
  const own = items.filter(({ path }) => !/^readme(\.\w+)?$/i.test(path));
  const readers = [fromMoodle, await blackboardReader(own), fromCanvas];
  const reader = readers.find((read) => own.filter(read).length * 2 > own.length);
  return own.map((item) => reader?.(item) ?? fromPlain(item));
}
