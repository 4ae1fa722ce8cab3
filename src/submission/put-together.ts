// Makes the project around one of a submission's files.

import { dirname } from 'node:path/posix';
import { refusal } from '../core/diagnostic-errors.ts';
import { diagnostic } from '../core/diagnostics.ts';
import type { FileEntry } from '../platform/files.ts';
import { adapt } from './adapt/adapt.ts';
import { foldersAbove } from './adapt/edits.ts';
import { withTypedInput } from './adapt/java.ts';
import { withRightImports } from './adapt/java-imports.ts';
import { attachDriver } from './call/attach.ts';
import { homesFor } from './call/homes.ts';
import { assemble } from './entry/assemble.ts';
import { isHeader, languageOf, looksOld, pathsOf, type Source, sourceOf } from './entry/source.ts';
import type { Language } from './language-schema.ts';
import { type Project, plainProject } from './project.ts';
import type { Provisions, Supplement } from './supplement.ts';

export interface Contents {
  readonly name: string;
  readonly files: readonly FileEntry[];
  readonly own: readonly Source[];
  readonly provisions: Provisions;
}

interface Manner {
  /** What starts the program: the entry itself, the problem's own driver, or a bundled one. */
  readonly start?: 'entry' | 'own-driver' | 'bundled-driver';
  /** The submission's other programs. */
  readonly passedOver?: readonly Source[];
  /** For an entry that is a header. */
  readonly language?: Language;
}

export function putTogether(contents: Contents, given: Source, manner: Manner = {}): Project {
  const { name, provisions } = contents;
  const { start: starter = 'entry', passedOver = [], language = given.language as Language } = manner;
  const supplement: Supplement = provisions.supplements?.[language.id] ?? { files: [] };
  const plans = starter === 'bundled-driver' ? (provisions.plans ?? []) : [];
  const prelude = (plans.length > 0 && supplement.prelude) || '';
  const support = supplement.files.flatMap((file) => {
    const itsLanguage = languageOf(file.path, [language]);
    const isIdleDriver = file.path === supplement.driver && starter !== 'own-driver';
    return (itsLanguage || isHeader(file.path)) && !isIdleDriver ? sourceOf(file, itsLanguage, true) : [];
  });
  const mendsImports = language.family === 'java' && !provisions.keepsImports;
  const { files, own } = mendsImports ? withJavaImports(contents, language, support, prelude) : contents;
  const entry = { ...given, language, ...own.find(({ path, language: its }) => its && path === given.path) };
  const driver = support.find(({ path }) => path === supplement.driver);
  const isReplaced = ({ path }: Source): boolean => supplement.files.some((file) => file.path === path);
  const all = [entry, ...own.filter((source) => source.path !== entry.path && !isReplaced(source)), ...support];
  const start = driver ?? entry;
  const around = assemble(entry, all);
  const { compiled, used: started } = driver ? assemble(driver, all) : around;
  const homes = homesFor(plans, entry, around.used, all);
  const further = homes.map((home) => assemble(home, all));
  // The entry's files count even behind a driver, which may load them in a way that no reading shows.
  const used = [...new Set([...started, ...further.flatMap((part) => part.used), ...around.used])];
  const wide = used.find(({ text }) => text.slice(0, 100).split('\0').length > 10);
  if (wide) throw refusal('not-text', { name, path: wide.path });

  // The student's entry is kept even where the problem has a file of that name.
  const added = supplement.files.filter(({ path }) => driver || path !== entry.path);
  const byPath = new Map([...files, ...added].map((file) => [file.path, file]));
  const built = supplement.build ? { ...language, build: [{ command: [...supplement.build] }] } : language;
  const isUnused = ({ path }: Source): boolean => !used.some((source) => source.path === path);
  const leftOut = [
    ...new Set(pathsOf([...passedOver, ...own.filter((source) => looksOld(source) && isUnused(source))])),
  ];
  const linked = language.family === 'java' ? further.flatMap((part) => part.compiled) : [];
  const project = adapt({
    ...plainProject(built, [...byPath.values()], entry.path),
    driver: driver?.path,
    sources: pathsOf([...new Set([...compiled, ...linked])]),
    used: pathsOf((language.family ? used : own).filter(({ isSupport }) => !isSupport)),
    includes:
      language.family === 'c'
        ? includeFolders(
            start,
            used.filter((source) => !compiled.includes(source)),
          )
        : [],
    diagnostics: leftOut.length > 0 ? [diagnostic('entry-chosen', { path: start.path, paths: leftOut })] : [],
  });
  if (plans.length > 0) return attachDriver(project, { plans, prelude, homes: pathsOf(homes) });
  return provisions.isTyped && language.family === 'java' ? withTypedInput(project) : project;
}

function withJavaImports(
  { files, own }: Contents,
  language: Language,
  support: readonly Source[],
  prelude: string,
): Pick<Contents, 'files' | 'own'> {
  const java = own.filter((source) => source.language === language);
  const mended = new Map(
    java.map((source) => {
      const file = files.find(({ path }) => path === source.path) as FileEntry;
      return [source.path, withRightImports(file, source, [...java, ...support], prelude)];
    }),
  );
  return {
    files: files.map((file) => mended.get(file.path) ?? file),
    own: own.map((source) =>
      mended.has(source.path) ? sourceOf(mended.get(source.path) as FileEntry, language, false) : source,
    ),
  };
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
