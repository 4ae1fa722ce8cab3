import { dirname, normalize } from 'node:path/posix';
import { InputError } from '../../errors.ts';
import { type Item, isArchive, openTar, openZip } from '../../platform/archive.ts';
import { causeOf, type FileEntry, MB } from '../../platform/files.ts';
import { MAX_SUBMISSION_FILES, MAX_SUBMISSION_MB } from '../../submission/submission.ts';
import { grouped, quoted } from '../../wording.ts';
import { hasLitter } from './download.ts';

const MAX_NESTING = 3;
/** With litter, such as a whole node_modules, which is never unpacked. */
const MAX_ARCHIVE_ENTRIES = 100_000;
const MAX_NAME_BYTES = 200;
const MAX_PATH_BYTES = 800;

/** One student's files, with their archives unpacked in memory. Anything amiss throws an InputError with the cause. */
export async function unpack(items: readonly Item[]): Promise<FileEntry[]> {
  const files = new Map<string, FileEntry>();
  let bytesLeft = MAX_SUBMISSION_MB * MB;
  let tarBytesLeft = bytesLeft;
  let filesLeft = MAX_SUBMISSION_FILES;

  async function add(item: Item, folder: string, depth: number): Promise<void> {
    const name = quoted(item.path, 100);
    if (/^(\/|\w:)|(^|\/)\.\.(\/|$)/.test(item.path))
      throw new InputError(`The path ${name} leads outside the submission.`);
    if (hasLitter(item.path) || /(^|\/)target\/(debug|release)\//.test(item.path)) return;
    const path = normalize(`${folder}/${item.path}`);
    if (item.isLink) throw new InputError(`${name} is a link, which could lead outside the submission.`);
    if (
      /\0|^\.$|\/$/.test(path) ||
      Buffer.byteLength(path) > MAX_PATH_BYTES ||
      path.split('/').some((part) => Buffer.byteLength(part) > MAX_NAME_BYTES)
    ) {
      throw new InputError(`The path ${name} is too long, or is no file name.`);
    }
    bytesLeft -= item.size;
    if (bytesLeft < 0) throw new InputError(`The submission is larger than ${MAX_SUBMISSION_MB} MB, unpacked.`);
    if (--filesLeft < 0) throw new InputError(`The submission has more than ${grouped(MAX_SUBMISSION_FILES)} files.`);
    const damaged = (error: unknown): never => {
      throw new InputError(`${name} cannot be read: ${causeOf(error)}.`);
    };
    const content = await item.read().catch(damaged);
    if (!isArchive(path)) return void files.set(path, { path, content });
    if (depth === MAX_NESTING) throw new InputError(`${name} lies in archives nested more than ${MAX_NESTING} deep.`);
    const opening = /\.zip$/i.test(path)
      ? openZip(content, MAX_ARCHIVE_ENTRIES)
      : openTar(content, MAX_ARCHIVE_ENTRIES, Math.max(1, tarBytesLeft));
    const archive = await opening.catch(damaged);
    tarBytesLeft -= archive.inflatedBytes ?? 0;
    // An archive beside other files gets a folder of its own, so that nothing in it replaces them.
    const target = depth === 0 && items.length === 1 ? dirname(path) : path.replace(/(\.tar)?\.\w+$/i, '_unpacked');
    for (const inner of archive.items) await add(inner, target, depth + 1);
  }

  for (const item of items) await add(item, '.', 0);
  for (const path of files.keys()) {
    for (let folder = dirname(path); folder !== '.'; folder = dirname(folder)) {
      if (files.has(folder)) throw new InputError(`${quoted(folder, 100)} is both a file and a folder.`);
    }
  }
  return [...files.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
}
