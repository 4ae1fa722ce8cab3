import { basename, parse, relative, resolve, sep } from 'node:path';
import { InputError, messageOf } from '../../core/errors.ts';
import { isArchive, type ListedFile, openZip } from '../../platform/archive.ts';
import { isFolder } from '../../platform/files.ts';
import { fingerprint } from '../../platform/hash.ts';
import { listFolder } from '../../platform/list-folder.ts';
import type { LeftOut } from '../../results/report-schema.ts';
import { listPath } from '../../submission/intake.ts';
import { isToolFolder } from '../../submission/litter.ts';
import { isCourseName } from './course-systems.ts';

const MAX_ENTRIES = 500_000;

/** What the instructor was given, listed but not yet read. */
export interface Download {
  /** That of the folder or the zip, without its extension. */
  readonly name: string;
  /** Equal for the same path. */
  readonly origin: string;
  /** A path that ends in a slash stands for a folder with nothing to read in it. */
  readonly files: readonly ListedFile[];
  readonly leftOut: readonly LeftOut[];
  readonly isZip: boolean;
  close(): void;
}

function folderAt(path: string): ListedFile {
  return { path, size: 0, isLink: false, read: async () => Buffer.alloc(0) };
}

/** `ownPaths` are the roster and the grading folder, which may lie inside it. */
export async function openDownload(path: string, ownPaths: readonly string[]): Promise<Download> {
  const plain = {
    name: parse(resolve(path)).name,
    origin: fingerprint(resolve(path)),
    leftOut: [],
    isZip: false,
    close: () => undefined,
  };
  if (isFolder(path)) return { ...plain, name: basename(resolve(path)), ...listClass(path, ownPaths) };
  const files = listPath(path);
  if (isCourseName(basename(path))) return { ...plain, files };
  if (isArchive(path) && !/\.zip$/i.test(path)) {
    throw new InputError(
      `${path} is no folder or zip file. Unpack it if it holds a class. If it is one student's, give a folder with it inside.`,
    );
  }
  const zip = await openZip(path, MAX_ENTRIES).catch((error: unknown) => {
    if (!/\.zip$/i.test(path)) return undefined;
    throw new InputError(
      `${path} cannot be read as a zip file: ${messageOf(error).replace(/\.$/, '')}. Download it again, or unpack it and give the folder.`,
    );
  });
  if (!zip) return { ...plain, files };
  const all = [...zip.files, ...(zip.folders ?? []).map(folderAt)].map((file) => ({
    ...file,
    path: file.path.replace(/^(\.\/)+/, ''),
  }));
  return { ...plain, files: all.filter((file) => file.path !== ''), isZip: true, close: zip.close };
}

function listClass(root: string, ownPaths: readonly string[]): Pick<Download, 'files' | 'leftOut'> {
  const own = new Set(ownPaths.map((path) => relative(root, path).replaceAll(sep, '/')));
  if (own.has(''))
    throw new InputError(`${root} cannot be both the submissions and the grading folder. Name two folders.`);
  const { files, emptyFolders, skipped } = listFolder(
    root,
    MAX_ENTRIES,
    (path) => own.has(path) || isToolFolder(basename(path)),
  );
  const unread = [
    ...emptyFolders.filter(Boolean),
    ...skipped.filter((path) => !own.has(path)).map((path) => `${path}/`),
  ];
  return {
    files: [...files, ...unread.map(folderAt)],
    leftOut: skipped.filter((path) => own.has(path)).map((path) => ({ path, reason: 'own-file' })),
  };
}
