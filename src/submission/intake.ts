// The one way in for a submission's files, whether they come from a path or from a class's download.

import { statSync } from 'node:fs';
import { basename, dirname, normalize } from 'node:path/posix';
import { refusal } from '../core/diagnostic-errors.ts';
import { InputError } from '../core/errors.ts';
import type { EntryOptions } from '../core/options.ts';
import { isArchive, type ListedFile, openTar, openZip } from '../platform/archive.ts';
import { byPath, causeOf, type FileEntry, MB, unreadable } from '../platform/files.ts';
import { listFile, listFolder } from '../platform/list-folder.ts';
import { isLitter, withoutLitter } from './litter.ts';
import type { Submission } from './submission.ts';

const MAX_FILES = 2000;
export const MAX_SUBMISSION_MB = 64;
const MAX_NESTING = 3;
/** With litter, such as a whole node_modules, which is never unpacked. */
const MAX_ARCHIVE_ENTRIES = 100_000;
/** With folders and links. A path that was given by mistake is refused before all of it is listed. */
const MAX_FOLDER_ENTRIES = 10 * MAX_FILES;
const MAX_NAME_BYTES = 200;
const MAX_PATH_BYTES = 800;

/** Reads a file, an archive or a folder. */
export async function readSubmission(path: string, { entry, language }: EntryOptions = {}): Promise<Submission> {
  return { ...(await takeIn(path, listPath(path))), entry, language };
}

export function listPath(path: string): ListedFile[] {
  try {
    const stats = statSync(path);
    // A file that is named is what was meant, even if it looks like litter.
    if (stats.isFile()) return [listFile(path)];
    if (stats.isDirectory()) return withoutLitter(listFolder(path, MAX_FOLDER_ENTRIES, isLitter).files);
  } catch (error) {
    throw error instanceof InputError ? error : unreadable(path, error);
  }
  throw new InputError(`${path} is neither a file nor a folder. Give a program's source.`);
}

/** Reads one submission's files, and unpacks its archives in memory. Anything amiss throws an InputError. */
export async function takeIn(name: string, listed: readonly ListedFile[]): Promise<Submission> {
  const intake = new Intake(name);
  await intake.addAll(listed, '.', 0);
  return intake.finish();
}

class Intake {
  private readonly name: string;
  private readonly files = new Map<string, FileEntry>();
  private readonly links: string[] = [];
  private bytesLeft = MAX_SUBMISSION_MB * MB;
  private tarBytesLeft = MAX_SUBMISSION_MB * MB;
  private filesLeft = MAX_FILES;

  constructor(name: string) {
    this.name = name;
  }

  /** `depth` is the number of archives around them. */
  async addAll(listed: readonly ListedFile[], folder: string, depth: number): Promise<void> {
    // Archives go last, to be compared with what lies beside them.
    for (const file of listed.toSorted((a, b) => Number(isArchive(a.path)) - Number(isArchive(b.path)))) {
      const path = this.placeOf(file, folder);
      if (file.isLink) {
        this.links.push(path);
        continue;
      }
      const content = await this.read(file);
      const isWhole = isArchive(path) && depth === 0 && listed.length === 1;
      // A program may read an archive that lies beside it.
      if (!isWhole) this.files.set(path, { path, content });
      if (!isArchive(path)) continue;
      const inner = await this.open(file, content, depth);
      if (isWhole) await this.addAll(inner, dirname(path), depth + 1);
      else await this.addBeside(inner, path.replace(/(\.tar)?\.\w+$/i, '_unpacked'), depth + 1);
    }
  }

  finish(): Submission {
    const { name, files, links } = this;
    for (const path of files.keys()) {
      for (let folder = dirname(path); folder !== '.'; folder = dirname(folder)) {
        if (files.has(folder)) throw refusal('file-and-folder', { name, path: folder });
      }
    }
    return { name, files: [...files.values()].sort(byPath), links: links.sort() };
  }

  /** An archive beside other files gets a folder of its own, unless it holds only copies of them. */
  private async addBeside(listed: readonly ListedFile[], folder: string, depth: number): Promise<void> {
    const before = this.files.size;
    await this.addAll(listed, folder, depth);
    const all = [...this.files.values()];
    const isCopy = ({ path, content }: FileEntry): boolean =>
      all.some(
        (other, index) =>
          index < before && basename(other.path) === basename(path) && Buffer.compare(other.content, content) === 0,
      );
    const added = all.slice(before);
    if (added.every(isCopy)) for (const { path } of added) this.files.delete(path);
  }

  private placeOf(file: ListedFile, folder: string): string {
    const subject = { name: this.name, path: file.path };
    if (/^(\/|\w:)|(^|\/)\.\.(\/|$)/.test(file.path)) throw refusal('path-outside', subject);
    const path = normalize(`${folder}/${file.path}`);
    const isTooLong =
      Buffer.byteLength(path) > MAX_PATH_BYTES ||
      path.split('/').some((part) => Buffer.byteLength(part) > MAX_NAME_BYTES);
    if (isTooLong || /\0|^\.$|\/$/.test(path)) throw refusal('bad-path', subject);
    return path;
  }

  private read(file: ListedFile): Promise<Buffer> {
    const { name } = this;
    this.bytesLeft -= file.size;
    if (this.bytesLeft < 0) throw refusal('too-large', { name, megabytes: MAX_SUBMISSION_MB });
    if (--this.filesLeft < 0) throw refusal('too-many-files', { name, count: MAX_FILES });
    return file.read().catch((error: unknown) => this.refuseDamaged(file, error));
  }

  private async open(file: ListedFile, content: Buffer, depth: number): Promise<ListedFile[]> {
    const { path } = file;
    if (depth === MAX_NESTING) throw refusal('nested-too-deep', { name: this.name, path, depth });
    const opening = /\.zip$/i.test(path)
      ? openZip(content, MAX_ARCHIVE_ENTRIES)
      : openTar(content, MAX_ARCHIVE_ENTRIES, Math.max(1, this.tarBytesLeft));
    const archive = await opening.catch((error: unknown) => this.refuseDamaged(file, error));
    this.tarBytesLeft -= archive.inflatedBytes ?? 0;
    return withoutLitter(archive.files);
  }

  private refuseDamaged({ path }: ListedFile, error: unknown): never {
    throw refusal('unreadable-file', { name: this.name, path, cause: causeOf(error) });
  }
}
