import { delimiter, isAbsolute, join } from 'node:path';
import which from 'which';
import { JudgeError } from '../errors.ts';
import type { Job } from '../sandbox/types.ts';
import type { Language } from './language-schema.ts';
import { fill, fillCommand, type Placeholders } from './placeholders.ts';
import type { Project } from './project.ts';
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
    environment: { PATH: path, LANG: 'C.UTF-8', ...Object.fromEntries(own) },
    readable: toolchain.readable,
  };
}

export function classpathOf({ files }: Project, folder: string): string {
  return [folder, ...files.filter(({ path }) => path.endsWith('.jar')).map(({ path }) => join(folder, path))].join(
    delimiter,
  );
}
