import { readFileSync } from 'node:fs';
import { dirname, join, normalize } from 'node:path';
import { InputError } from '../core/errors.ts';
import { type FileEntry, textEntry, unreadable } from '../platform/files.ts';
import { isInside } from '../platform/is-inside.ts';
import { PROBLEM_FILE, type Problem } from './problem.ts';

/** By their paths in the problem's folder. A driver comes last. */
export function supportFiles(problem: Problem, id: string): FileEntry[] {
  const { support = [], driver } = problem.languages[id];
  const folder = dirname(problem.path);
  return [...support, ...(driver ? [driver] : [])].map((name) => {
    const path = join(folder, name);
    if (!isInside(path, folder))
      throw new InputError(`${problem.path}, at languages.${id}: ${name} is outside the problem's folder. Move it in.`);
    try {
      return { path: normalize(name).replaceAll('\\', '/'), content: readFileSync(path) };
    } catch (error) {
      throw unreadable(path, error);
    }
  });
}

/** Those of all languages, each once. */
export function allSupportFiles(problem: Problem): FileEntry[] {
  const files = Object.keys(problem.languages).flatMap((id) => supportFiles(problem, id));
  return [...new Map(files.map((file) => [file.path, file])).values()];
}

/** The files of a folder that holds this problem, with its defaults written out. */
export function problemCopy(problem: Problem): FileEntry[] {
  const { goal: _goal, path: _path, $schema: _schema, ...file } = problem;
  return [...allSupportFiles(problem), textEntry(PROBLEM_FILE, `${JSON.stringify(file, null, 2)}\n`)];
}
