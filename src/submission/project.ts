import { basename, dirname, join } from 'node:path/posix';
import { InputError } from '../errors.ts';
import { decodeText, type FileEntry, textEntry } from '../platform/files.ts';
import { quoted } from '../wording.ts';
import { chooseEntry, listed } from './entry/choose.ts';
import { javaMainClass, javaPath } from './entry/java.ts';
import { assemble } from './entry/layouts.ts';
import { closure, isHeader, languageOf, looksOld, type Source, sourceOf, tidied } from './entry/source.ts';
import type { Language } from './language-schema.ts';
import type { Submission } from './submission.ts';

/** A submission, made ready for one language's commands. It is plain data. */
export interface Project {
  readonly language: Language;
  readonly files: readonly FileEntry[];
  /** The file where the program starts. */
  readonly entry: string;
  /** The files to compile. */
  readonly sources: readonly string[];
  /** The folders of the headers that they include. */
  readonly includes: readonly string[];
  /** The student's own files that the program is made of: all of them, where that cannot be told. */
  readonly used: readonly string[];
  /** The class to start, in Java. */
  readonly main: string;
  /** What was decided on the student's behalf. */
  readonly notes: readonly string[];
}

/** What a problem adds to each submission in one language. */
export interface Supplement {
  readonly files: readonly FileEntry[];
  /** Which of the files starts the program, for submissions that match `driverFor`. */
  readonly driver?: string;
  readonly driverFor?: string;
  /** The one command to build with. */
  readonly build?: readonly string[];
}

export interface EntryOptions {
  /** The file that starts the program, where a submission holds several. */
  readonly entry?: string;
  /** A language's id, where a file's name does not tell. */
  readonly language?: string;
}

const EXECUTABLE_START = /^(#!|.ELF|MZ|\xcf\xfa\xed\xfe|\xca\xfe\xba\xbe)/;
const MAX_SOURCES = 500;

/** Works out a submission's language, entry point and sources. Throws an InputError rather than guess. */
export function identify(
  submission: Submission,
  languages: readonly Language[],
  options: EntryOptions = {},
  supplements: Readonly<Record<string, Supplement>> = {},
): Project {
  const { name } = submission;
  const forced = options.language === undefined ? undefined : languageNamed(options.language, languages);
  const languageFor = ({ path }: FileEntry): Language | undefined =>
    forced && submission.files.length === 1 ? forced : languageOf(path, forced ? [forced] : languages);
  const isText = (file: FileEntry): boolean => (languageFor(file)?.extensions.length ?? 0) > 0 || isHeader(file.path);
  const files = submission.files.map((file) => (isText(file) ? tidied(file, languageFor(file)) : file));
  const own = submission.files.flatMap((file, index) =>
    isText(file) ? sourceOf(files[index], languageFor(file), false) : [],
  );
  if (own.length > MAX_SOURCES)
    throw new InputError(`${name} holds over ${MAX_SOURCES} source files. Give only the program's own.`);
  const named = options.entry === undefined ? undefined : fileNamed(options.entry, name, files);
  const wanted = own.find(({ path, language }) => language && path === named?.path);
  if (named ? !wanted : !own.some(({ language }) => language))
    return executable(name, named ? [named] : files, files, languages);

  const driven = wanted ? undefined : drivenLanguage(own, supplements);
  const choice = wanted || driven ? { entry: wanted, passedOver: [] } : chooseEntry(name, own);
  const language = (driven ?? choice.entry?.language) as Language;
  const supplement: Supplement = supplements[language.id] ?? { files: [] };
  const isReplaced = ({ path }: { path: string }): boolean => supplement.files.some((file) => file.path === path);
  const support = supplement.files.flatMap((file) => {
    const itsLanguage = languageOf(file.path, [language]);
    const isIdleDriver = file.path === supplement.driver && !driven;
    return (itsLanguage || isHeader(file.path)) && !isIdleDriver ? sourceOf(file, itsLanguage, true) : [];
  });
  const entry = choice.entry ?? (support.find(({ path }) => path === supplement.driver) as Source);
  const { compiled, used } = assemble(entry, [
    ...own.filter((source) => source === entry || !isReplaced(source)),
    ...support,
  ]);
  const wide = used.find(({ text }) => text.slice(0, 100).split('\0').length > 10);
  if (wide) throw new InputError(`${name}: ${wide.path} is not UTF-8 text. Save it as plain text, in UTF-8.`);

  const pathOf = (source: Source): string => (language.layout === 'java' ? javaPath(source) : source.path);
  const byPath = new Map(
    [...files, ...supplement.files, ...compiled.map((source) => textEntry(pathOf(source), source.text))].map((file) => [
      file.path,
      file,
    ]),
  );
  const leftOut = [
    ...new Set([...choice.passedOver, ...own.filter((source) => looksOld(source) && !used.includes(source))]),
  ];
  return clearOfOutput({
    language: supplement.build ? { ...language, build: [{ command: [...supplement.build] }] } : language,
    files: [...byPath.values()],
    entry: pathOf(entry),
    sources: compiled.map(pathOf),
    used: (language.layout ? used : own).filter(({ isSupport }) => !isSupport).map(pathOf),
    includes:
      language.layout === 'c'
        ? includeFolders(
            entry,
            used.filter((source) => !compiled.includes(source)),
          )
        : [],
    main: language.layout === 'java' ? javaMainClass(entry) : '',
    notes:
      leftOut.length > 0
        ? [`Took ${listed([entry])} as the program, and left out ${listed(leftOut)}. --entry chooses another.`]
        : [],
  });
}

/** A compiler cannot write `program` where a folder has that name, so then all the files move down a level. */
function clearOfOutput(project: Project): Project {
  const { language, files, entry, sources, used, includes } = project;
  if (!language.run.includes('{build}/program') || !files.some(({ path }) => path.startsWith('program/')))
    return project;
  const moved = (path: string): string => join('source', path);
  return {
    ...project,
    files: files.map((file) => ({ ...file, path: moved(file.path) })),
    entry: moved(entry),
    sources: sources.map(moved),
    used: used.map(moved),
    includes: includes.map(moved),
  };
}

/** A header may be named from any folder above it. Those beside the entry are found without help. */
function includeFolders(entry: Source, headers: readonly Source[]): string[] {
  const folders = headers.map(({ path }) => dirname(path)).filter((folder) => folder !== dirname(entry.path));
  return closure(folders, (folder) => [dirname(folder)]).map((folder) => `./${folder}`);
}

/** The language, if any, in which the problem's driver starts this submission. */
function drivenLanguage(
  own: readonly Source[],
  supplements: Readonly<Record<string, Supplement>>,
): Language | undefined {
  return own.find(({ language, code }) => {
    const supplement = language && supplements[language.id];
    return supplement?.driver && new RegExp(supplement.driverFor ?? '').test(code);
  })?.language;
}

function languageNamed(id: string, languages: readonly Language[]): Language {
  const language = languages.find((known) => [known.id, known.name.toLowerCase()].includes(id.toLowerCase()));
  if (!language)
    throw new InputError(`--language cannot be ${quoted(id)}. Use ${languages.map((known) => known.id).join(', ')}.`);
  return language;
}

function fileNamed(entry: string, name: string, files: readonly FileEntry[]): FileEntry {
  const path = entry.replaceAll('\\', '/');
  const byPath = files
    .filter((file) => `/${path}`.endsWith(`/${file.path}`))
    .sort((a, b) => b.path.length - a.path.length);
  const matches = byPath.length > 0 ? byPath.slice(0, 1) : files.filter((file) => basename(file.path) === path);
  if (matches.length !== 1)
    throw new InputError(`${name} has no single file ${quoted(entry, 200)}. Give --entry one of: ${listed(files)}.`);
  return matches[0];
}

function executable(
  name: string,
  candidates: readonly FileEntry[],
  files: readonly FileEntry[],
  languages: readonly Language[],
): Project {
  const language = languages.find(({ id }) => id === 'executable');
  const startOf = ({ content }: FileEntry): string => String.fromCharCode(...content.subarray(0, 4));
  const programs = candidates.filter((file) => EXECUTABLE_START.test(startOf(file)));
  if (programs.length > 1)
    throw new InputError(`${name} holds more than one program: ${listed(programs)}. Choose one with --entry.`);
  if (!language || programs.length === 0) {
    const known = languages.flatMap(({ extensions }) => extensions.slice(0, 1)).join(' ');
    const found = candidates.length > 0 ? `only ${listed(candidates)}` : 'no files';
    throw new InputError(
      `${name} holds no program, ${found}. Give a source file (${known}) or an executable, or name the language with --language.`,
    );
  }
  const [program] = programs;
  // A carriage return would become part of the interpreter's name.
  const hasCarriageReturn = /^#!.*\r\n/.test(decodeText(program.content.subarray(0, 256)));
  const ready = hasCarriageReturn
    ? textEntry(program.path, decodeText(program.content).replaceAll('\r\n', '\n'))
    : program;
  return {
    language,
    files: files.map((file) => (file === program ? ready : file)),
    entry: program.path,
    sources: [],
    used: files.map(({ path }) => path),
    includes: [],
    main: '',
    notes: [],
  };
}
