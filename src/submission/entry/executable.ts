import { dirname } from 'node:path/posix';
import { refusal } from '../../core/diagnostic-errors.ts';
import { decodeText, type FileEntry, textEntry } from '../../platform/files.ts';
import type { Language } from '../language-schema.ts';
import { type Project, plainProject } from '../project.ts';
import { cannotRun, type ForeignSource } from './foreign.ts';
import { pathsOf } from './source.ts';

const EXECUTABLE_START = /^(#!|.ELF|MZ|\xcf\xfa\xed\xfe|\xca\xfe\xba\xbe)/;

/** The project of a submission with no source: the one of `candidates` that the system can start. */
export function executable(
  name: string,
  candidates: readonly FileEntry[],
  files: readonly FileEntry[],
  languages: readonly Language[],
  foreign: ForeignSource | undefined,
): Project {
  const language = languages.find(({ id }) => id === 'executable');
  const startOf = ({ content }: FileEntry): string => String.fromCharCode(...content.subarray(0, 4));
  const programs = candidates.filter((file) => EXECUTABLE_START.test(startOf(file)));
  // What lies beside such a source is its build for another system, or a script that needs its compiler.
  if (foreign && !programs.some((file) => file.path === foreign.path || startOf(file).endsWith('ELF')))
    throw cannotRun(name, foreign);
  if (programs.length > 1) throw refusal('several-programs', { name, paths: pathsOf(programs) });
  if (!language || programs.length === 0) {
    const extensions = [...new Set(languages.flatMap((known) => known.extensions.slice(0, 1)))];
    throw refusal('no-program', { name, paths: pathsOf(candidates), extensions });
  }
  const [program] = programs;
  // A carriage return would become part of the interpreter's name.
  const hasCarriageReturn = /^#!.*\r\n/.test(decodeText(program.content.subarray(0, 256)));
  const ready = hasCarriageReturn
    ? textEntry(program.path, decodeText(program.content).replaceAll('\r\n', '\n'))
    : program;
  const all = files.map((file) => (file === program ? ready : file));
  return {
    ...plainProject(language, all, program.path),
    used: pathsOf(files),
    startFolder: dirname(program.path),
  };
}
