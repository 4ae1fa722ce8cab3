import { existsSync, readdirSync } from 'node:fs';
import { cp, readFile, writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { InputError } from '../errors.ts';
import { causeOf, isFolder } from '../platform/files.ts';
import { PACKAGE_ROOT } from '../platform/paths.ts';
import { loadProblem, PROBLEM_FILE } from '../problem/problem.ts';
import { samplesOf } from '../problem/samples.ts';

const SCHEMA_FILE = 'problem.schema.json';

/** Writes a working copy of a problem, to edit. */
export async function initProblem(folder: string, from: string | undefined): Promise<void> {
  if (existsSync(folder) && (!isFolder(folder) || readdirSync(folder).length > 0)) {
    throw new InputError(`${folder} is not empty. Name a new folder.`);
  }
  const model = await loadProblem(from);
  const samples = samplesOf(model);
  // Samples that need only Node verify on any machine.
  const portable = samples.filter(({ path }) => /\.[jt]s$/.test(path));
  const text = (await readFile(model.path, 'utf8'))
    .replace(/("\$schema":\s*)"[^"]*"/, `$1"./${SCHEMA_FILE}"`)
    .replace(/("name":\s*)"[^"]*"/, (_, key: string) => key + JSON.stringify(basename(resolve(folder))));
  try {
    for (const name of ['statement.md', 'support']) {
      const source = join(dirname(model.path), name);
      if (existsSync(source)) await cp(source, join(folder, name), { recursive: true });
    }
    await cp(join(PACKAGE_ROOT, 'dist', SCHEMA_FILE), join(folder, SCHEMA_FILE));
    await writeFile(join(folder, PROBLEM_FILE), text);
    for (const sample of portable.some(({ verdict }) => verdict === 'AC') ? portable : samples) {
      await cp(sample.path, join(folder, 'submissions', sample.folder, basename(sample.path)), { recursive: true });
    }
  } catch (error) {
    throw new InputError(`Cannot write ${folder}: ${causeOf(error)}. Choose another path.`);
  }
}
