// Folder trees that a program has written. Paths are bytes, because it can create names that are not UTF-8.
import { lstatSync, readdirSync } from 'node:fs';
import { chmod, rename, rmdir, unlink } from 'node:fs/promises';
import { codeOf } from '../core/errors.ts';

export interface TreeSize {
  readonly bytes: number;
  readonly files: number;
}

const ENDLESS: TreeSize = { bytes: Number.POSITIVE_INFINITY, files: Number.POSITIVE_INFINITY };

export function entriesOf(folder: Buffer): Buffer[] {
  return readdirSync(folder, 'buffer').map((name) => Buffer.concat([folder, Buffer.from('/'), name]));
}

export function isLarger(size: TreeSize, limit: TreeSize): boolean {
  return size.bytes > limit.bytes || size.files > limit.files;
}

/** It stops counting once past `limit`. A tree that is too deep or too locked to measure counts as endless. */
export function sizeOf(folders: readonly string[], limit = ENDLESS): TreeSize {
  const paths: Buffer[] = folders.map((folder) => Buffer.from(folder));
  let bytes = 0;
  for (const path of paths) {
    try {
      const entry = lstatSync(path);
      bytes += entry.size;
      if (entry.isDirectory()) for (const inner of entriesOf(path)) paths.push(inner);
    } catch (error) {
      // The program is still running, and may have removed it.
      if (codeOf(error) !== 'ENOENT' && codeOf(error) !== 'ENOTDIR') return ENDLESS;
    }
    if (isLarger({ bytes, files: paths.length - folders.length }, limit)) break;
  }
  return { bytes, files: paths.length - folders.length };
}

let moved = 0;

/** Follows no link. Inner folders are first moved into `spare`, so that no depth makes a path too long. */
export async function removeTree(top: Buffer, spare: string): Promise<void> {
  const folders: Buffer[] = [];
  const removeOrMove = async (path: Buffer): Promise<void> => {
    if (!lstatSync(path).isDirectory()) return unlink(path);
    const target = Buffer.from(`${spare}/removed-${moved++}`);
    await chmod(path, 0o700);
    await rename(path, target);
    folders.push(target);
  };
  await removeOrMove(top);
  for (const folder of folders) {
    await Promise.all(entriesOf(folder).map(removeOrMove));
    await rmdir(folder);
  }
}
