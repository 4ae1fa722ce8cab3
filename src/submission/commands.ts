import { delimiter, isAbsolute, join } from 'node:path';
import which from 'which';
import { JudgeError } from '../core/errors.ts';
import type { Job } from '../sandbox/types.ts';
import type { Language } from './language-schema.ts';
import { fill, fillCommand, type Placeholders } from './placeholders.ts';
import { type Project, pathsEndingIn, startFileOf } from './project.ts';
import type { Toolchain } from './toolchain.ts';

/** One of a language's commands, with the environment and the paths that it needs. */
export function commandFor(
  language: Language,
  toolchain: Toolchain,
  template: readonly string[],
  placeholders: Placeholders,
): Pick<Job, 'command' | 'environment' | 'readable'> {
  const values = { ...toolchain.placeholders, ...placeholders };
  const path = [toolchain.placeholders.bin, '/usr/local/bin', '/usr/bin', '/bin'].join(delimiter);
  const [name, ...words] = fillCommand(template, values);
  const program = isAbsolute(name) ? name : which.sync(name, { path, nothrow: true });
  if (!program) throw new JudgeError(`${language.name} cannot be judged here: ${name} was not found in ${path}.`);
  const own = Object.entries(language.environment ?? {}).map(([key, value]) => [key, fill(value, values)]);
  return {
    command: [program, ...words],
    environment: { PATH: path, LANG: 'C.UTF-8', ...toolchain.environment, ...Object.fromEntries(own) },
    readable: toolchain.readable,
  };
}

/** A name that starts with - or @ would be taken for an option. */
export function asArgument(path: string): string {
  return /^[-@]/.test(path) ? `./${path}` : path;
}

/** What a project gives to its language's commands, when its files are in `folder`. */
export function placeholdersOf(project: Project, folder: string): Placeholders {
  const { sources, includes, main, values } = project;
  const startFile = startFileOf(project);
  const searchPath = (paths: readonly string[]): string => paths.map((path) => join(folder, path)).join(delimiter);
  const jars = pathsEndingIn(project, '.jar');
  return {
    ...values,
    build: folder,
    entry: asArgument(startFile),
    sources: sources.map(asArgument),
    includes,
    main,
    start: main ? ['-m', main] : [join(folder, startFile)],
    classpath: searchPath(['.', ...includes, ...jars]),
    modulePath: searchPath(includes),
  };
}
