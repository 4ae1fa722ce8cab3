import { lstatSync, readdirSync, renameSync } from 'node:fs';
import { codeOf } from '../../errors.ts';
import { entriesOf } from '../entries.ts';
import { MAX_FILES } from '../types.ts';
import { AT_FDCWD, attempt, syscall } from './kernel.ts';

export const AT_REMOVEDIR = 0x200;

function terminated(path: Buffer): Buffer {
  return Buffer.concat([path, Buffer.alloc(1)]);
}

export function isEmpty(folder: string): boolean {
  return readdirSync(folder).length === 0;
}

/** Whether the folder holds too many bytes or files, or a tree that is too deep or too locked to measure. */
export function isOverfull(folder: string, maxBytes: number): boolean {
  const paths = entriesOf(Buffer.from(folder));
  let bytes = 0;
  for (const path of paths) {
    try {
      const entry = lstatSync(path);
      bytes += entry.size;
      if (entry.isDirectory()) for (const inner of entriesOf(path)) paths.push(inner);
    } catch (error) {
      // The program is still running, and may have removed it.
      if (codeOf(error) !== 'ENOENT' && codeOf(error) !== 'ENOTDIR') return true;
    }
    if (bytes > maxBytes || paths.length > MAX_FILES) return true;
  }
  return false;
}

/** Follows no link. Inner folders are moved up to the top first, so no depth makes a path too long. */
export function emptyFolder(folder: string): void {
  const unlock = (path: Buffer): number => attempt('fchmodat', AT_FDCWD, terminated(path), 0o700);
  const paths = entriesOf(Buffer.from(folder));
  let moved = 0;
  for (const path of paths) {
    if (attempt('unlinkat', AT_FDCWD, terminated(path)) === 0) continue;
    unlock(path);
    for (const inner of entriesOf(path)) {
      if (attempt('unlinkat', AT_FDCWD, terminated(inner)) === 0) continue;
      let top: string;
      do top = `${folder}/${moved++}`;
      while (lstatSync(top, { throwIfNoEntry: false }));
      unlock(inner);
      renameSync(inner, top);
      paths.push(Buffer.from(top));
    }
    syscall('unlinkat', AT_FDCWD, terminated(path), AT_REMOVEDIR);
  }
}
