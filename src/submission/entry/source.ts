import { extname, parse } from 'node:path/posix';
import { decodeText, type FileEntry } from '../../platform/files.ts';
import type { Language } from '../language-schema.ts';

const HEADER = /\.(h|hh|hpp|hxx|inl|tpp)$/i;
// A string ends at a quote after an even number of backslashes, or with its line. A pattern that stepped through the
// escapes would run out of stack on a large table.
const C_COMMENTS_AND_STRINGS =
  /"[^\n]*?(?:(?<!\\)(?:\\\\)*"|(?![^\n]))|'(?:\\.[^'\n]{0,8}|[^'\\\n])'|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g;
const JAVA_COMMENTS_AND_STRINGS = new RegExp(
  `${/"""[\s\S]*?(?:(?<!\\)(?:\\\\)*"""|$)/.source}|${C_COMMENTS_AND_STRINGS.source}`,
  'g',
);
const PASCAL_COMMENTS_AND_STRINGS = /'[^'\n]*'?|\/\/.*|\{[^}]*\}?|\(\*[\s\S]*?(?:\*\)|$)/g;
const PYTHON_COMMENTS_AND_STRINGS = /("""|''')[\s\S]*?(?:\1|$)|(["'])[^\n]*?(?:(?<!\\)(?:\\\\)*\2|(?![^\n]))|#.*/g;

const COMMENTS_AND_STRINGS: Partial<Record<NonNullable<Language['family']>, RegExp>> = {
  java: JAVA_COMMENTS_AND_STRINGS,
  pascal: PASCAL_COMMENTS_AND_STRINGS,
  python: PYTHON_COMMENTS_AND_STRINGS,
};

/** A source file, or a header, as the search for the entry point sees it. */
export interface Source {
  readonly path: string;
  /** Undefined for a header. */
  readonly language: Language | undefined;
  readonly text: string;
  /** The text without its comments, and with its strings emptied. */
  readonly code: string;
  readonly isSupport: boolean;
}

export function languageOf(path: string, languages: readonly Language[]): Language | undefined {
  const withExtension = (extension: string): Language | undefined =>
    languages.find(({ extensions }) => extensions.includes(extension));
  return withExtension(extname(path)) ?? withExtension(extname(path).toLowerCase());
}

export function isHeader(path: string): boolean {
  return HEADER.test(path);
}

export function pathsOf(files: readonly { path: string }[]): string[] {
  return files.map(({ path }) => path);
}

export function stemOf({ path }: { path: string }): string {
  return parse(path).name;
}

export function sourceOf(file: FileEntry, language: Language | undefined, isSupport: boolean): Source {
  const text = decodeText(file.content);
  const noise = COMMENTS_AND_STRINGS[language?.family ?? 'c'] ?? C_COMMENTS_AND_STRINGS;
  const code = text.replace(noise, (found) => (/^["']/.test(found) ? '""' : ' '));
  return { path: file.path, language, text, code, isSupport };
}

const OLD =
  /(^|[^a-z])(old|older|backups?|bak|copy|orig|original|prev|previous|draft|tmp|temp|unused|archive|deprecated|副本)([^a-z]|$)/;
const TOOL =
  /(^|[^a-z])(tests?|tester|spec|conftest|setup|config|gen|generator|generate|checker|bench|benchmark|visuali[sz]er|gui|plot)([^a-z]|$)/;

function wordsIn(path: string): string {
  return path.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase();
}

export function looksOld({ path }: { path: string }): boolean {
  return OLD.test(wordsIn(path));
}

/** What `solver.c`, `Solver_old2.c` and `backup/solver.c` have in common. */
export function bareName({ path }: { path: string }): string {
  const words = wordsIn(parse(path).name).split(/\P{L}+/u);
  return words.filter((word) => !OLD.test(word) && word !== 'of').join('');
}

export function looksLikeTool({ path }: { path: string }): boolean {
  return TOOL.test(wordsIn(path));
}

/** Applies each test in turn, unless it would leave nothing. */
export function narrowed<T>(
  items: readonly T[],
  tests: readonly ((item: T, rivals: readonly T[]) => boolean)[],
): readonly T[] {
  return tests.reduce((left, test) => {
    const passing = left.length > 1 ? left.filter((item) => test(item, left)) : left;
    return passing.length > 0 ? passing : left;
  }, items);
}

/** `first`, and all that `next` leads to from it. */
export function closure<T>(first: readonly T[], next: (item: T, found: ReadonlySet<T>) => readonly T[]): T[] {
  const found = new Set(first);
  for (const item of found) for (const other of next(item, found)) found.add(other);
  return [...found];
}
