import { extname } from 'node:path/posix';
import { InputError } from '../errors.ts';
import { decodeText, type FileEntry } from '../platform/files.ts';
import type { Language } from './language-schema.ts';
import type { Submission } from './submission.ts';

/** A submission, made ready for one language's commands. */
export interface Project {
  readonly language: Language;
  readonly files: readonly FileEntry[];
  /** The file where the program starts. */
  readonly entry: string;
  /** The files to compile. */
  readonly sources: readonly string[];
  /** The class to start, in Java. */
  readonly main: string;
}

const EXECUTABLE_START = /^(#!|.ELF|MZ|\xcf\xfa\xed\xfe|\xca\xfe\xba\xbe)/;

export function identify({ name, files }: Submission, languages: readonly Language[]): Project {
  const languageOf = (file: FileEntry): Language | undefined =>
    languages.find(({ extensions }) => extensions.includes(extname(file.path))) ??
    languages.find(
      ({ id }) =>
        id === 'executable' && EXECUTABLE_START.test(Buffer.from(file.content.subarray(0, 4)).toString('latin1')),
    );
  const sources = files.filter(languageOf);
  const starts = sources.filter((file) =>
    new RegExp(languageOf(file)?.entryPattern ?? '').test(decodeText(file.content)),
  );
  const [entry, ...others] = sources.length === 1 ? sources : starts;
  const language = entry && languageOf(entry);
  if (!language || others.length > 0)
    throw new InputError(`${name} must hold exactly one program in a known language.`);
  const main = /\bclass\s+(\w+)/.exec(decodeText(entry.content))?.[1] ?? '';
  const paths = sources.filter((file) => languageOf(file) === language).map((file) => file.path);
  return { language, files, entry: entry.path, sources: paths, main };
}
