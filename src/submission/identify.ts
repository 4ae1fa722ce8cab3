import { basename } from 'node:path/posix';
import { refusal } from '../core/diagnostic-errors.ts';
import { InputError } from '../core/errors.ts';
import { quoted } from '../core/wording.ts';
import type { FileEntry } from '../platform/files.ts';
import { tidied, withExtensions } from './adapt/saved-files.ts';
import { calledShortlist } from './call/called-shortlist.ts';
import { Candidates } from './entry/choose.ts';
import { executable } from './entry/executable.ts';
import { foreignSource } from './entry/foreign.ts';
import { isHeader, languageOf, pathsOf, type Source, sourceOf } from './entry/source.ts';
import type { Language } from './language-schema.ts';
import type { Project } from './project.ts';
import { putTogether } from './put-together.ts';
import type { Shortlist } from './shortlist.ts';
import type { Submission } from './submission.ts';
import type { Provisions } from './supplement.ts';

const MAX_SOURCES = 500;

/** Works out a submission's language, entry point and sources, without running anything. */
export function identify(...words: Parameters<typeof shortlist>): Project {
  return shortlist(...words).byReading();
}

export function shortlist(
  submission: Submission,
  languages: readonly Language[],
  provisions: Provisions = {},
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
  const contents = { name, files, own, provisions };
  const driven = wanted ? undefined : drivenSource(own, provisions);
  if (driven) return only(putTogether(contents, driven, { start: 'own-driver' }));
  const called =
    provisions.plans?.length && (own.length > 0 || !foreign) && calledShortlist(contents, languages, wanted);
  if (called) return called;
  if (named ? !wanted : !own.some(({ language }) => language))
    return only(executable(name, named ? [named] : files, files, languages, foreign));
  if (wanted) return only(putTogether(contents, wanted));
  const candidates = new Candidates(name, own, foreign);
  const chosen = (entry: Source): Project =>
    putTogether(contents, entry, { passedOver: candidates.passedOverFor(entry) });
  return {
    languages: [...new Set(candidates.favourites.map(({ language }) => language as Language))],
    byReading: () => chosen(candidates.byReading()),
    byTrial: async (tryOut) => chosen(await candidates.byTrial((entry) => tryOut(putTogether(contents, entry)))),
  };
}

function only(project: Project): Shortlist {
  return { languages: [project.language], byReading: () => project, byTrial: async () => project };
}

/** The files as compilers want them, in the same order, and those of them that are sources or headers. */
export function readSources(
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

/** The student's file, if any, that the problem's driver is for. */
function drivenSource(own: readonly Source[], { supplements = {} }: Provisions): Source | undefined {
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
