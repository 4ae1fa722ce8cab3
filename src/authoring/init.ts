import { existsSync, readdirSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { applyEdits, modify } from 'jsonc-parser';
import { InputError } from '../core/errors.ts';
import { causeOf, type FileEntry, isFolder, readText, textEntry, writeEntries } from '../platform/files.ts';
import { PACKAGE_ROOT } from '../platform/paths.ts';
import { loadProblem, PROBLEM_FILE } from '../problem/problem.ts';
import { samplesOf } from '../problem/samples.ts';
import { problemSchema } from '../problem/schema.ts';
import { allSupportFiles } from '../problem/support.ts';

const SCHEMA_FILE = 'problem.schema.json';

/** Sets one key at the top of a JSON text, and leaves its comments and all else as they are. */
function withKey(text: string, key: string, value: unknown): string {
  return applyEdits(text, modify(text, [key], value, { getInsertionIndex: () => 0 }));
}

/** The keys that tie a problem's file to its folder. */
export function headOf(folder: string): object {
  return {
    $schema: `./${SCHEMA_FILE}`,
    name: basename(resolve(folder)).slice(0, problemSchema.properties.name.maxLength),
  };
}

export function checkEmpty(folder: string): void {
  if (existsSync(folder) && (!isFolder(folder) || readdirSync(folder).length > 0)) {
    throw new InputError(`${folder} is not empty. Name a new folder.`);
  }
}

/** Writes a problem's file, its schema, and other files beside it. `copies` maps paths to theirs. */
export async function writeProblem(
  folder: string,
  text: string,
  files: readonly FileEntry[],
  copies: readonly (readonly [from: string, to: string])[] = [],
): Promise<void> {
  try {
    for (const [from, to] of [[join(PACKAGE_ROOT, 'dist', SCHEMA_FILE), SCHEMA_FILE], ...copies])
      await cp(from, join(folder, to), { recursive: true });
    await writeEntries(folder, [...files, textEntry(PROBLEM_FILE, text)]);
  } catch (error) {
    throw new InputError(`Cannot write ${folder}: ${causeOf(error)}. Choose another path.`);
  }
}

/** Writes a working copy of a problem, to edit. `changes` replace keys at its top. */
export async function initProblem(folder: string, from: string | undefined, changes: object = {}): Promise<void> {
  checkEmpty(folder);
  const model = await loadProblem(from);
  const samples = samplesOf(model);
  // Samples that need only Node verify on any machine.
  const portable = samples.filter(({ path }) => /\.[jt]s$/.test(path));
  const kept = portable.some(({ verdict }) => verdict === 'AC') ? portable : samples;
  const text = Object.entries({ ...changes, ...headOf(folder) }).reduce(
    (changed, [key, value]) => withKey(changed, key, value),
    await readText(model.path),
  );
  const copies = [
    ...['statement.md', 'support'].map((name) => [join(dirname(model.path), name), name] as const),
    ...kept.map(({ path, folder: verdict }) => [path, join('submissions', verdict, basename(path))] as const),
  ];
  await writeProblem(
    folder,
    text,
    allSupportFiles(model),
    copies.filter(([path]) => existsSync(path)),
  );
}
