import { readdirSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join, parse, resolve } from 'node:path';
import { InputError, messageOf } from '../../errors.ts';
import { type Archive, type Item, openZip } from '../../platform/archive.ts';
import { unreadable } from '../../platform/files.ts';
import { isLitter } from '../../submission/submission.ts';
import { grouped } from '../../wording.ts';
import { isCourseName } from './course-systems.ts';

const MAX_ENTRIES = 500_000;

export function hasLitter(path: string): boolean {
  return path.split('/').some((name) => name !== '.' && name !== '..' && isLitter(name));
}

/** Lists what the instructor was given. `ignored` are paths of ours that may lie inside it. */
export async function openDownload(path: string, ignored: readonly string[]): Promise<Archive> {
  let isFolder: boolean;
  try {
    isFolder = statSync(path).isDirectory();
    if (isFolder)
      return {
        items: unwrapped(
          listFolder(
            path,
            ignored.map((own) => resolve(own)),
          ),
          undefined,
        ),
        close: () => undefined,
      };
  } catch (error) {
    throw error instanceof InputError ? error : unreadable(path, error);
  }
  const { items, close } = await openZip(path, MAX_ENTRIES).catch((error: unknown) => {
    if (!/\.zip$/i.test(path))
      throw new InputError(
        `${path} is no folder or zip file. Give the whole class as one of those, unpacked if need be.`,
      );
    throw new InputError(
      `${path} cannot be read as a zip file: ${messageOf(error).replace(/\.$/, '')}. Download it again, or unpack it and give the folder.`,
    );
  });
  const kept = items
    .filter((item) => !hasLitter(item.path))
    .map((item) => ({ ...item, path: item.path.replace(/^(\.\/)+/, '') }));
  return { items: unwrapped(kept, parse(path).name), close };
}

function listFolder(root: string, ignored: readonly string[]): Item[] {
  const items: Item[] = [];
  const folders = [''];
  for (const prefix of folders) {
    const failure = (path: string, error: unknown): number =>
      items.push({ path, size: 0, isLink: false, read: () => Promise.reject(error) });
    try {
      const entries = readdirSync(join(root, prefix), { withFileTypes: true });
      if (entries.length === 0 && prefix.split('/').length === 2)
        items.push({ path: prefix, size: 0, isLink: false, read: async () => Buffer.alloc(0) });
      for (const entry of entries) {
        const source = join(root, prefix, entry.name);
        if (isLitter(entry.name) || ignored.includes(resolve(source))) continue;
        if (entry.isDirectory()) folders.push(`${prefix}${entry.name}/`);
        else
          items.push({
            path: prefix + entry.name,
            size: entry.isFile() ? statSync(source).size : 0,
            isLink: !entry.isFile(),
            read: () => readFile(source),
          });
      }
    } catch (error) {
      if (prefix === '') throw error;
      // It is one student's trouble.
      failure(`${prefix}(folder)`, error);
    }
    if (items.length + folders.length > MAX_ENTRIES)
      throw new InputError(`${root} holds over ${grouped(MAX_ENTRIES)} files. Give the folder of submissions alone.`);
  }
  return items;
}

/** Takes off a folder that wraps the whole class. One that might be a lone student's stays. */
function unwrapped(items: readonly Item[], zipName: string | undefined): Item[] {
  const tops = new Set(items.map(({ path }) => path.split('/')[0]));
  const [top] = tops;
  if (tops.size !== 1 || isCourseName(top) || !items.every(({ path }) => path.length > top.length + 1))
    return [...items];
  const inner = items.map((item) => ({ ...item, path: item.path.slice(top.length + 1) }));
  const names = [...new Set(inner.map(({ path }) => path.split('/')[0]))];
  const isWrapper =
    names.some(isCourseName) ||
    /submissions|class|students/i.test(top) ||
    (zipName !== undefined && (top === zipName || names.length > 1));
  return isWrapper ? unwrapped(inner, undefined) : [...items];
}
