import { readdirSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '../core/errors.ts';
import { grouped } from '../core/wording.ts';
import type { ListedFile } from './archive.ts';
import { unreadable } from './files.ts';

export interface FolderListing {
  readonly files: ListedFile[];
  /** The paths of the folders that hold nothing. */
  readonly emptyFolders: string[];
}

/** The files below `root`. A folder that cannot be listed counts as one file, which cannot be read. */
export function listFolder(root: string, maxEntries: number, isSkipped: (path: string) => boolean): FolderListing {
  const files: ListedFile[] = [];
  const emptyFolders: string[] = [];
  const prefixes = [''];
  for (const prefix of prefixes) {
    try {
      const entries = readdirSync(join(root, prefix), { withFileTypes: true });
      if (entries.length === 0) emptyFolders.push(prefix);
      for (const entry of entries) {
        const path = prefix + entry.name;
        if (isSkipped(path)) continue;
        if (entry.isDirectory()) prefixes.push(`${path}/`);
        else if (entry.isFile()) files.push(listFile(join(root, path), path));
        else files.push({ path, size: 0, isLink: true, read: async () => Buffer.alloc(0) });
      }
    } catch (error) {
      if (prefix === '') throw unreadable(root, error);
      files.push({ path: `${prefix}(folder)`, size: 0, isLink: false, read: () => Promise.reject(error) });
    }
    if (files.length + prefixes.length > maxEntries)
      throw new InputError(`${root} holds over ${grouped(maxEntries)} files. Give a folder of submitted work alone.`);
  }
  return { files, emptyFolders };
}

export function listFile(source: string, path: string): ListedFile {
  return { path, size: statSync(source).size, isLink: false, read: () => readFile(source) };
}
