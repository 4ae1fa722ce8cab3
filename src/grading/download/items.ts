// The files and folders at the top of a download, or of a folder in it.
import type { ListedFile } from '../../platform/archive.ts';
import type { LeftOut } from '../../results/report-schema.ts';
import { isLitter, isSystemLitter } from '../../submission/litter.ts';
import { isCourseName } from './course-systems.ts';
import { type SentFile, sentAs } from './sent-file.ts';

export interface Item {
  readonly name: string;
  /** Its name without a file's extension. */
  readonly stem: string;
  readonly isFolder: boolean;
  readonly files: readonly ListedFile[];
}

const DESCRIPTION = /^(readme(\.\w+)?|index\.html?|submission_metadata\.yml)$/i;

export function itemsOf(files: readonly ListedFile[]): Item[] {
  // A path that starts outside keeps its start, and so is refused when the student's files are read.
  const byName = Map.groupBy(files, ({ path }) => /^(?:\.{0,2}\/)*[^/]*/.exec(path)?.[0] ?? '');
  return [...byName].map(([name, own]) => {
    const isFolder = own.some(({ path }) => path.length > name.length);
    return { name, stem: isFolder ? name : name.replace(/(?<=.)(\.tar)?\.[a-z\d+]{1,5}$/i, ''), isFolder, files: own };
  });
}

/** What a folder holds, with paths from there. */
export function contentsOf({ name, files }: Item): ListedFile[] {
  return files.map((file) => ({ ...file, path: file.path.slice(name.length + 1) })).filter(({ path }) => path !== '');
}

/** A folder may be a student's whatever its name ends in, and so may a file that a course system has named. */
export function whyLeftOut({ name, isFolder }: Item): LeftOut['reason'] | undefined {
  if (isSystemLitter(name)) return 'litter';
  if (isFolder) return undefined;
  if (DESCRIPTION.test(name)) return 'description';
  return isLitter(name) && !isCourseName(name) ? 'litter' : undefined;
}

/** Those that may be someone's work. */
export function workIn(files: readonly ListedFile[]): Item[] {
  return itemsOf(files).filter((item) => !whyLeftOut(item));
}

/** A file, a folder or an archive that is named after its student. */
export function sentByName(item: Item): SentFile[] {
  return item.files.map((file) => {
    const inner = item.isFolder && !item.name.includes('/') ? file.path.slice(item.name.length + 1) : file.path;
    const [, attempt, inAttempt] = /^(?:attempt|submission)[ _-]?(\d+)\/(.*)$/is.exec(inner) ?? [];
    return {
      sender: { name: item.stem },
      attempt: attempt ? Number(attempt) : undefined,
      ...sentAs(file, inAttempt ?? inner),
    };
  });
}
