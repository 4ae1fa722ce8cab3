import { access } from 'node:fs/promises';
import { parse, resolve } from 'node:path';
import { InputError, messageOf } from '../core/errors.ts';
import { type Archive, type ListedFile, openZip } from '../platform/archive.ts';
import { isFolder, unreadable } from '../platform/files.ts';
import { listFolder } from '../platform/list-folder.ts';
import { isLitter } from '../submission/litter.ts';
import { isCourseName } from './course-systems.ts';

const MAX_ENTRIES = 500_000;

/** Lists what the instructor was given. `ignored` are paths of ours that may lie inside it. */
export async function openDownload(path: string, ignored: readonly string[]): Promise<Archive> {
  if (isFolder(path)) return { files: unwrapped(listClass(path, ignored), undefined), close: () => undefined };
  await access(path).catch((error: unknown) => {
    throw unreadable(path, error);
  });
  const { files, close } = await openZip(path, MAX_ENTRIES).catch((error: unknown) => {
    if (!/\.zip$/i.test(path))
      throw new InputError(
        `${path} is no folder or zip file. Give the whole class as one of those, unpacked if need be.`,
      );
    throw new InputError(
      `${path} cannot be read as a zip file: ${messageOf(error).replace(/\.$/, '')}. Download it again, or unpack it and give the folder.`,
    );
  });
  const kept = files
    .filter((file) => !isLitter(file.path))
    .map((file) => ({ ...file, path: file.path.replace(/^(\.\/)+/, '') }));
  return { files: unwrapped(kept, parse(path).name), close };
}

function listClass(root: string, ignored: readonly string[]): ListedFile[] {
  const own = ignored.map((path) => resolve(path));
  const isSkipped = (path: string): boolean => isLitter(path) || own.includes(resolve(root, path));
  const { files, emptyFolders } = listFolder(root, MAX_ENTRIES, isSkipped);
  // A student whose folder is empty still gets a row.
  const ofStudents = emptyFolders.filter((path) => path.split('/').length === 2);
  return [...files, ...ofStudents.map((path) => ({ path, size: 0, isLink: false, read: async () => Buffer.alloc(0) }))];
}

/** Takes off a folder that wraps the whole class. One that might be a lone student's stays. */
function unwrapped(files: readonly ListedFile[], zipName: string | undefined): ListedFile[] {
  const tops = new Set(files.map(({ path }) => path.split('/')[0]));
  const [top] = tops;
  if (tops.size !== 1 || isCourseName(top) || !files.every(({ path }) => path.length > top.length + 1))
    return [...files];
  const inner = files.map((file) => ({ ...file, path: file.path.slice(top.length + 1) }));
  const names = [...new Set(inner.map(({ path }) => path.split('/')[0]))];
  const isWrapper =
    names.some(isCourseName) ||
    /submissions|class|students/i.test(top) ||
    (zipName !== undefined && (top === zipName || names.length > 1));
  return isWrapper ? unwrapped(inner, undefined) : [...files];
}
