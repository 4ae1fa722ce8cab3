import { readdirSync, readFileSync, type Stats, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { InputError } from '../errors.ts';
import { type FileEntry, MB, unreadable } from '../platform/files.ts';
import { grouped } from '../wording.ts';

export const MAX_SUBMISSION_FILES = 2000;
export const MAX_SUBMISSION_MB = 64;

/** A student's files. It is plain data. */
export interface Submission {
  readonly name: string;
  readonly files: readonly FileEntry[];
}

const LITTER =
  /^(\..*|__MACOSX|__pycache__|node_modules|venv|CMakeFiles|cmake-build-.*|Thumbs\.db|desktop\.ini|#.*#|.*~|.*\.(swp|bak|orig|o|obj|class|pyc|dSYM))$/i;

/** What editors, build tools and archivers leave behind. */
export function isLitter(name: string): boolean {
  return LITTER.test(name);
}

/** Reads a file, or a folder's files. A link inside a folder is left out, since it could point at anything. */
export function readSubmission(path: string): Submission {
  const files: FileEntry[] = [];
  let bytes = 0;
  const add = (source: string, relativePath: string, { size }: Stats): void => {
    bytes += size;
    if (files.length >= MAX_SUBMISSION_FILES || bytes > MAX_SUBMISSION_MB * MB) {
      throw new InputError(
        `${path} holds over ${grouped(MAX_SUBMISSION_FILES)} files or ${MAX_SUBMISSION_MB} MB. Give only the program's own files.`,
      );
    }
    files.push({ path: relativePath, content: readFileSync(source) });
  };
  const addFolder = (folder: string, prefix: string): void => {
    const entries = readdirSync(folder, { withFileTypes: true }).filter(({ name }) => !isLitter(name));
    const isRustBuild = (name: string): boolean =>
      name === 'target' && entries.some((entry) => entry.name === 'Cargo.toml');
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const source = join(folder, entry.name);
      if (entry.isFile()) add(source, prefix + entry.name, statSync(source));
      else if (entry.isDirectory() && !isRustBuild(entry.name)) addFolder(source, `${prefix}${entry.name}/`);
    }
  };
  try {
    const stats = statSync(path);
    if (stats.isDirectory()) addFolder(path, '');
    else if (stats.isFile()) add(path, basename(path), stats);
    else throw new InputError(`${path} is neither a file nor a folder. Give a program's source.`);
  } catch (error) {
    throw error instanceof InputError ? error : unreadable(path, error);
  }
  return { name: path, files };
}
