// The copy of each submission that the grading folder keeps, from which it can be judged again.

import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { byPath, type FileEntry, filesFingerprint, textEntry } from '../../platform/files.ts';
import { listFolder } from '../../platform/list-folder.ts';
import type { SubmissionResult } from '../../results/report-schema.ts';
import { isLitter } from '../../submission/litter.ts';
import type { Transaction } from './transaction.ts';

/** It holds the fingerprint of the other files. */
const STAMP = '.fingerprint';

/** The key that a result's files are kept under. The members of a team share one. */
export function keptKeyOf({ student }: SubmissionResult): string {
  return student?.submission ?? student?.key ?? '';
}

export function keptPath(key: string): string {
  return `submissions/${key}`;
}

/** Undefined if they are missing, or are not as they were kept. */
export async function readKept(folder: string): Promise<FileEntry[] | undefined> {
  try {
    const files: FileEntry[] = [];
    // A file manager may have left its own files there since.
    for (const { path, read, isLink } of listFolder(folder, Number.POSITIVE_INFINITY, isLitter).files) {
      if (!isLink) files.push({ path, content: await read() });
    }
    files.sort(byPath);
    return (await readFile(join(folder, STAMP), 'utf8')) === filesFingerprint(files) ? files : undefined;
  } catch {
    return undefined;
  }
}

/** `path` is in the grading folder. */
export async function keepFiles(transaction: Transaction, path: string, files: readonly FileEntry[]): Promise<void> {
  const stamp = filesFingerprint(files);
  const kept = await readKept(transaction.pathOf(path));
  if (!kept || filesFingerprint(kept) !== stamp)
    await transaction.writeFolder(path, [...files, textEntry(STAMP, stamp)]);
}
