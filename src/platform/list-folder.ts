import { isUtf8 } from 'node:buffer';
import { lstatSync, readdirSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { InputError } from '../core/errors.ts';
import { grouped } from '../core/wording.ts';
import type { ListedFile } from './archive.ts';
import { unreadable } from './files.ts';

export interface FolderListing {
  readonly files: ListedFile[];
  /** The paths of the folders that hold nothing, each with a final slash. */
  readonly emptyFolders: string[];
  readonly skipped: string[];
}

/** The files below `root`. A folder that cannot be listed counts as one file, which cannot be read. */
export function listFolder(root: string, maxEntries: number, isSkipped: (path: string) => boolean): FolderListing {
  const listing: FolderListing = { files: [], emptyFolders: [], skipped: [] };
  const { files } = listing;
  const folders = [{ prefix: '', source: Buffer.from(root) }];
  for (const { prefix, source: folder } of folders) {
    try {
      const names = readdirSync(folder, 'buffer');
      if (names.length === 0) listing.emptyFolders.push(prefix);
      for (const name of names) {
        // Latin-1 gives every other name a spelling of its own.
        const path = prefix + name.toString(isUtf8(name) ? 'utf8' : 'latin1');
        const source = Buffer.concat([folder, Buffer.from('/'), name]);
        const stats = isSkipped(path) ? undefined : lstatSync(source);
        if (!stats) listing.skipped.push(path);
        else if (stats.isDirectory()) folders.push({ prefix: `${path}/`, source });
        else files.push({ path, size: stats.size, isLink: !stats.isFile(), read: () => readFile(source) });
      }
    } catch (error) {
      if (prefix === '') throw unreadable(root, error);
      files.push({ path: `${prefix}(folder)`, size: 0, isLink: false, read: () => Promise.reject(error) });
    }
    if (files.length + folders.length > maxEntries)
      throw new InputError(`${root} holds over ${grouped(maxEntries)} files. Give a folder of submitted work alone.`);
  }
  return listing;
}

export function listFile(source: string): ListedFile {
  return { path: basename(source), size: statSync(source).size, isLink: false, read: () => readFile(source) };
}
