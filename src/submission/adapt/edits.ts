import { dirname, join, parse, relative } from 'node:path/posix';
import type { FileEntry } from '../../platform/files.ts';
import { closure } from '../entry/source.ts';
import type { Project } from '../project.ts';

/** Changes a file through its bytes, read as Latin-1, so that all others stay as they are in any encoding. */
export function edited(file: FileEntry, edit: (bytes: string) => string): FileEntry {
  return { ...file, content: Buffer.from(edit(Buffer.from(file.content).toString('latin1')), 'latin1') };
}

export const bytesOf = (text: string): string => Buffer.from(text).toString('latin1');
export const textOf = (bytes: string): string => Buffer.from(bytes, 'latin1').toString();

/** Edits each of the student's files that the program uses. */
export function withEdits(project: Project, edit: (bytes: string, path: string) => string): Project {
  const used = new Set(project.used);
  const files = project.files.map((file) =>
    used.has(file.path) ? edited(file, (bytes) => edit(bytes, file.path)) : file,
  );
  return { ...project, files };
}

/** A file that the program is made of replaces any other that has its new name. */
export function renamed(project: Project, rename: (path: string) => string): Project {
  const { files, entry, driver, sources, used } = project;
  const isNeeded = ({ path }: FileEntry): number => Number(sources.includes(path));
  const byPath = new Map(files.toSorted((a, b) => isNeeded(a) - isNeeded(b)).map((file) => [rename(file.path), file]));
  return {
    ...project,
    files: [...byPath].map(([path, file]) => ({ ...file, path })),
    entry: rename(entry),
    driver: driver && rename(driver),
    sources: sources.map(rename),
    used: used.map(rename),
  };
}

/** The folders above a file, the nearest first and `.` last. */
export function foldersAbove(path: string): string[] {
  return closure([dirname(path)], (folder) => [dirname(folder)]);
}

/** The relative path from one of the project's folders to one of its files. */
export function routeTo(path: string, folder: string): string {
  return relative(join('/', folder), join('/', path));
}

/** The names of the project's folders, and of its files without their extensions. */
export function fileNamesIn({ files }: Project): Set<string> {
  return new Set(files.flatMap(({ path }) => [...dirname(path).split('/'), parse(path).name]));
}

/** The different texts that the first group of `pattern` captures. */
export function captured(texts: readonly string[], pattern: RegExp): string[] {
  return [...new Set(texts.flatMap((text) => Array.from(text.matchAll(pattern), ([, found]) => found)))];
}
