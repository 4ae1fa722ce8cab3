import { existsSync, readdirSync } from 'node:fs';
import { cp, writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { applyEdits, modify } from 'jsonc-parser';
import { InputError } from '../core/errors.ts';
import { causeOf, isFolder, readText, writeEntries } from '../platform/files.ts';
import { PACKAGE_ROOT } from '../platform/paths.ts';
import { loadProblem, PROBLEM_FILE } from '../problem/problem.ts';
import { samplesOf } from '../problem/samples.ts';
import { problemSchema } from '../problem/schema.ts';
import { allSupportFiles } from '../problem/support.ts';

const SCHEMA_FILE = 'problem.schema.json';

/** Sets one key at the top of a JSON text, and leaves its comments and all else as they are. */
function withKey(text: string, key: string, value: string): string {
  return applyEdits(text, modify(text, [key], value, { getInsertionIndex: () => 0 }));
}

function nameFor(folder: string): string {
  return basename(resolve(folder)).slice(0, problemSchema.properties.name.maxLength);
}

/** Writes a working copy of a problem, to edit. */
export async function initProblem(folder: string, from: string | undefined): Promise<void> {
  if (existsSync(folder) && (!isFolder(folder) || readdirSync(folder).length > 0)) {
    throw new InputError(`${folder} is not empty. Name a new folder.`);
  }
  const model = await loadProblem(from);
  const samples = samplesOf(model);
  // Samples that need only Node verify on any machine.
  const portable = samples.filter(({ path }) => /\.[jt]s$/.test(path));
  const support = allSupportFiles(model);
  const original = await readText(model.path);
  const text = withKey(withKey(original, '$schema', `./${SCHEMA_FILE}`), 'name', nameFor(folder));
  try {
    for (const name of ['statement.md', 'support']) {
      const source = join(dirname(model.path), name);
      if (existsSync(source)) await cp(source, join(folder, name), { recursive: true });
    }
    await writeEntries(folder, support);
    await cp(join(PACKAGE_ROOT, 'dist', SCHEMA_FILE), join(folder, SCHEMA_FILE));
    await writeFile(join(folder, PROBLEM_FILE), text);
    for (const sample of portable.some(({ verdict }) => verdict === 'AC') ? portable : samples) {
      await cp(sample.path, join(folder, 'submissions', sample.folder, basename(sample.path)), { recursive: true });
    }
  } catch (error) {
    throw new InputError(`Cannot write ${folder}: ${causeOf(error)}. Choose another path.`);
  }
}
