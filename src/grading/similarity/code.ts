import { byPath, decodeText, type FileEntry } from '../../platform/files.ts';
import type { SourceText } from '../../results/similar-work.ts';
import { asScript } from '../../submission/adapt/notebook.ts';
import { isHeader, languageOf } from '../../submission/entry/source.ts';
import type { Family, Language } from '../../submission/language-schema.ts';
import type { Project } from '../../submission/project.ts';

/** Of one submission. More than this is a table or a library. */
const MAX_CHARACTERS = 200_000;

export interface SourceFile extends SourceText {
  readonly family: Family | undefined;
}

/** The smallest come first, so that a large table cannot crowd out the code. */
function withinLimit(files: readonly FileEntry[], familyOf: (path: string) => Family | undefined): SourceFile[] {
  let room = MAX_CHARACTERS;
  const sources = files
    .toSorted((a, b) => a.content.length - b.content.length)
    .flatMap(({ path, content }) => {
      const text = decodeText(content.subarray(0, room)).replace(/\r\n?/g, '\n');
      room -= text.length;
      return text.includes('\0') || text.trim() === '' ? [] : { path, text, family: familyOf(path) };
    });
  return sources.sort(byPath);
}

/** The student's own files that the program is made of. */
export function codeOfProgram({ files, used, language }: Project): SourceFile[] {
  return withinLimit(
    files.filter(({ path }) => used.includes(path)),
    () => language.family,
  );
}

/** Every source file, where no program is known. */
export function codeAmong(files: readonly FileEntry[], languages: readonly Language[]): SourceFile[] {
  const sources = files.map(asScript).filter(({ path }) => isHeader(path) || languageOf(path, languages));
  return withinLimit(sources, (path) => (isHeader(path) ? 'c' : languageOf(path, languages)?.family));
}
