import { dirname, join } from 'node:path/posix';
import type { FileEntry } from '../../platform/files.ts';
import { languageOf, narrowed } from '../entry/source.ts';
import { type Project, startFileOf, textsOf } from '../project.ts';
import { captured, foldersAbove } from './edits.ts';

const SHORT_STRING = /["'`]([^"'`\n]{2,200})(?=["'`])/g;
const MAX_STRINGS = 10_000;
/** Each is a copy. */
const MAX_ALIASES = 8;

/** The short strings in a program's source, among which are the names of its files. */
export function stringsIn(project: Project): string[] {
  return captured(textsOf(project), SHORT_STRING)
    .slice(0, MAX_STRINGS)
    .map((name) => name.replaceAll('\\\\', '\\'));
}

/** Chooses the folder to run in, from the files that the source names, and gives each the name that it is asked by. */
export function withDataFiles(project: Project): Project {
  const { files, used, language } = project;
  const startFile = startFileOf(project);
  const data = files.filter(({ path }) => !used.includes(path) && !languageOf(path, [language]));
  if (data.length === 0) return { ...project, startFolder: dirname(startFile) };
  const names = stringsIn(project);
  const known = new Map<string, FileEntry | undefined>(
    data.flatMap(({ path }) => foldersAbove(path).map((folder) => [folder.toLowerCase(), undefined])),
  );
  for (const file of data) known.set(file.path.toLowerCase(), file);
  const onWindows = (folder: string, name: string): string =>
    join(folder, name.replaceAll('\\', '/')).replace(/\/$/, '').toLowerCase();

  const folders = foldersAbove(startFile);
  const hits = folders.map((folder) => names.filter((name) => known.has(onWindows(folder, name))).length);
  const [startFolder] = narrowed(folders, [
    (folder) => hits[folders.indexOf(folder)] === Math.max(...hits),
    (folder) => data.some(({ path }) => foldersAbove(path).find((above) => folders.includes(above)) === folder),
  ]);

  const taken = new Set(files.flatMap(({ path }) => [path, ...foldersAbove(path)]));
  const aliases = names.flatMap((name) => {
    const path = join(startFolder, name);
    const file = known.get(onWindows(startFolder, name));
    // A backslash is an ordinary letter here, and must not lead anywhere on a system where it is not.
    if (!file || taken.has(path) || /\/$|^\\|\.\.\\/.test(path) || name.startsWith('/')) return [];
    taken.add(path);
    return { ...file, path };
  });
  return { ...project, startFolder, files: [...aliases.slice(0, MAX_ALIASES), ...files] };
}
