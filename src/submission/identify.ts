import { basename, dirname } from 'node:path/posix';
import { refusal } from '../core/diagnostic-errors.ts';
import { diagnostic } from '../core/diagnostics.ts';
import { InputError } from '../core/errors.ts';
import { quoted } from '../core/wording.ts';
import type { FileEntry } from '../platform/files.ts';
import { adapt } from './adapt/adapt.ts';
import { foldersAbove } from './adapt/edits.ts';
import { tidied, withExtensions } from './adapt/saved-files.ts';
import { assemble } from './entry/assemble.ts';
import { Candidates, type TrialOutcome } from './entry/choose.ts';
import { executable } from './entry/executable.ts';
import { foreignSource } from './entry/foreign.ts';
import { isHeader, languageOf, looksOld, pathsOf, type Source, sourceOf } from './entry/source.ts';
import type { Language } from './language-schema.ts';
import { type Project, plainProject } from './project.ts';
import type { Submission } from './submission.ts';

/** What a problem adds to each submission in one language. */
export interface Supplement {
  readonly files: readonly FileEntry[];
  /** Which of the files starts the program, for submissions that match `driverFor`. */
  readonly driver?: string;
  readonly driverFor?: string;
  /** The one command to build with. */
  readonly build?: readonly string[];
}

type Supplements = Readonly<Record<string, Supplement>>;

/** Runs a program on one easy board. */
export type TryOut = (project: Project) => Promise<TrialOutcome>;

/** The programs that a submission may be. Both ways of choosing one throw an InputError rather than guess. */
export interface Shortlist {
  readonly languages: readonly Language[];
  byReading(): Project;
  byTrial(tryOut: TryOut): Promise<Project>;
}

const MAX_SOURCES = 500;

/** Works out a submission's language, entry point and sources, without running anything. */
export function identify(...words: Parameters<typeof shortlist>): Project {
  return shortlist(...words).byReading();
}

export function shortlist(
  submission: Submission,
  languages: readonly Language[],
  supplements: Supplements = {},
): Shortlist {
  const { name, links = [] } = submission;
  const forced = submission.language === undefined ? undefined : languageNamed(submission.language, languages);
  const link = links.find((path) => languageOf(path, languages) || isHeader(path));
  if (link && submission.entry === undefined) throw refusal('linked-source', { name, path: link });
  const { files, own } = readSources(submission, languages, forced);
  if (own.length > MAX_SOURCES) throw refusal('too-many-sources', { name, count: MAX_SOURCES });
  const named = submission.entry === undefined ? undefined : files[indexOf(submission.entry, submission, files)];
  const wanted = own.find(({ path, language }) => language && path === named?.path);
  const foreign = foreignSource(named ? [named] : files, languages);
  if (named ? !wanted : !own.some(({ language }) => language))
    return only(executable(name, named ? [named] : files, files, languages, foreign));

  const contents = { name, files, own, supplements };
  const driven = wanted ? undefined : drivenSource(own, supplements);
  if (driven) return only(projectFor(contents, driven, { isDriven: true }));
  if (wanted) return only(projectFor(contents, wanted));
  const candidates = new Candidates(name, own, foreign);
  const chosen = (entry: Source): Project =>
    projectFor(contents, entry, { passedOver: candidates.passedOverFor(entry) });
  return {
    languages: [...new Set(candidates.favourites.map(({ language }) => language as Language))],
    byReading: () => chosen(candidates.byReading()),
    byTrial: async (tryOut) => chosen(await candidates.byTrial((entry) => tryOut(projectFor(contents, entry)))),
  };
}

function only(project: Project): Shortlist {
  return { languages: [project.language], byReading: () => project, byTrial: async () => project };
}

/** The files as compilers want them, in the same order, and those of them that are sources or headers. */
function readSources(
  submission: Submission,
  languages: readonly Language[],
  forced: Language | undefined,
): { files: FileEntry[]; own: Source[] } {
  const own: Source[] = [];
  const files = withExtensions(submission.files, languages).map((file) => {
    const language =
      forced && submission.files.length === 1 ? forced : languageOf(file.path, forced ? [forced] : languages);
    if (!language?.extensions.length && !isHeader(file.path)) return file;
    const ready = tidied(file, language);
    own.push(sourceOf(ready, language, false));
    return ready;
  });
  return { files, own };
}

interface Contents {
  readonly name: string;
  readonly files: readonly FileEntry[];
  readonly own: readonly Source[];
  readonly supplements: Supplements;
}

/** `isDriven`: the problem's driver starts the program. `passedOver` are the submission's other programs. */
function projectFor(
  { name, files, own, supplements }: Contents,
  entry: Source,
  { isDriven = false, passedOver = [] }: { isDriven?: boolean; passedOver?: readonly Source[] } = {},
): Project {
  const language = entry.language as Language;
  const supplement: Supplement = supplements[language.id] ?? { files: [] };
  const isReplaced = ({ path }: { path: string }): boolean => supplement.files.some((file) => file.path === path);
  const support = supplement.files.flatMap((file) => {
    const itsLanguage = languageOf(file.path, [language]);
    const isIdleDriver = file.path === supplement.driver && !isDriven;
    return (itsLanguage || isHeader(file.path)) && !isIdleDriver ? sourceOf(file, itsLanguage, true) : [];
  });
  const driver = support.find(({ path }) => path === supplement.driver);
  const start = driver ?? entry;
  const { compiled, used } = assemble(start, [
    ...own.filter((source) => source === start || !isReplaced(source)),
    ...support,
  ]);
  const wide = used.find(({ text }) => text.slice(0, 100).split('\0').length > 10);
  if (wide) throw refusal('not-text', { name, path: wide.path });

  // The student's entry is kept even where the problem has a file of that name.
  const added = supplement.files.filter(({ path }) => isDriven || path !== entry.path);
  const byPath = new Map([...files, ...added].map((file) => [file.path, file]));
  const built = supplement.build ? { ...language, build: [{ command: [...supplement.build] }] } : language;
  const leftOut = [...new Set([...passedOver, ...own.filter((source) => looksOld(source) && !used.includes(source))])];
  const note = diagnostic('entry-chosen', { path: start.path, paths: pathsOf(leftOut) });
  return adapt({
    ...plainProject(built, [...byPath.values()], entry.path),
    driver: driver?.path,
    sources: pathsOf(compiled),
    used: (language.family ? used : own).filter(({ isSupport }) => !isSupport).map(({ path }) => path),
    includes:
      language.family === 'c'
        ? includeFolders(
            start,
            used.filter((source) => !compiled.includes(source)),
          )
        : [],
    diagnostics: leftOut.length > 0 ? [note] : [],
  });
}

/** A header may be named from any folder above it. Those beside the entry are found without help. */
function includeFolders(entry: Source, headers: readonly Source[]): string[] {
  const elsewhere = headers.filter(({ path }) => dirname(path) !== dirname(entry.path));
  const folders = [
    ...elsewhere.map(({ path }) => dirname(path)),
    ...elsewhere.flatMap(({ path }) => foldersAbove(path)),
  ];
  return [...new Set(folders)].map((folder) => `./${folder}`);
}

/** The student's file, if any, that the problem's driver is for. */
function drivenSource(own: readonly Source[], supplements: Supplements): Source | undefined {
  return own.find(({ language, code }) => {
    const supplement = language && supplements[language.id];
    return supplement?.driver && new RegExp(supplement.driverFor ?? '').test(code);
  });
}

function languageNamed(id: string, languages: readonly Language[]): Language {
  const language = languages.find((known) => [known.id, known.name.toLowerCase()].includes(id.toLowerCase()));
  if (!language)
    throw new InputError(
      (option) =>
        `${option('language')} cannot be ${quoted(id)}. Use ${languages.map((known) => known.id).join(', ')}.`,
    );
  return language;
}

/** The place of the file that the user named, by the name that it came with or the one that it was given. */
function indexOf(entry: string, submission: Submission, ready: readonly FileEntry[]): number {
  const path = entry.replaceAll('\\', '/');
  for (const files of [submission.files, ready]) {
    const byPath = files
      .filter((file) => `/${path}`.endsWith(`/${file.path}`))
      .sort((a, b) => b.path.length - a.path.length);
    const matches = byPath.length > 0 ? byPath.slice(0, 1) : files.filter((file) => basename(file.path) === path);
    if (matches.length === 1) return files.indexOf(matches[0]);
  }
  throw refusal('unknown-entry', { name: submission.name, path: entry, paths: pathsOf(submission.files) });
}
