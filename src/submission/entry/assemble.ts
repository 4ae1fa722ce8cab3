import { basename, dirname } from 'node:path/posix';
import { remembered } from '../../platform/remembered.ts';
import type { Language } from '../language-schema.ts';
import { javaSources } from './java.ts';
import { closure, looksOld, narrowed, type Source, stemOf } from './source.ts';

/** How a language's programs are spread over files. */
export interface Assembly {
  /** The files to hand to the compiler, the entry first. */
  readonly compiled: readonly Source[];
  /** Those, and all that they include or import. */
  readonly used: readonly Source[];
}

/** It takes a declaration too, up to the end of the statement, so that no text is searched twice. */
const FUNCTION_HEAD = /^(?![\s#]|static\b|template\b|inline\b)([^\r\n;=(]{1,300})(?:[\r\n]\s*)?\([^;{}]*(\{?)/gm;
const INDENTED_FUNCTION = /^[ \t]{1,16}(?!else\b)\w[\w:<>*& ]{0,100}[ *&](\w{1,100})[ \t]?\([^;{}]{0,300}\{/gm;
/** A method goes by its receiver's type and its name. A package may have any number of `init`. */
const GO_FUNCTION = /^func[ \t]*(?:\((?:\w+[ \t]+)?\*?(\w+)[^()\n]{0,100}\)[ \t]*)?(?!init\b)\b(\w+)/gm;
const GO_DECLARATION = /^(?:type|var|const)[ \t]+([a-zA-Z]\w*)/gm;
const CONDITIONAL = /^[ \t]*#[ \t]*if[\s\S]*?(?:^[ \t]*#[ \t]*endif|(?![\s\S]))/gm;
const EXTERN_VARIABLE = /\bextern\s[^;{}()=[]{0,200}?\b(\w{1,100})[ \t]?[;[]/g;
export const INCLUDE = /^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)/gm;

/** C code without what stands between #if and #endif. One that is never closed runs to the end. */
export function unconditional(code: string): string {
  return code.replace(CONDITIONAL, '');
}

export function hasEntry({ language, code }: Source): boolean {
  return language !== undefined && new RegExp(language.entryPattern ?? '', 'm').test(code);
}

const definitionsIn = remembered(({ code, language }: Source): string[] => {
  if (language?.family === 'go')
    return [
      ...Array.from(code.matchAll(GO_FUNCTION), ([, type = '', name]) => `${type}.${name}`),
      ...Array.from(code.matchAll(GO_DECLARATION), ([, name]) => `.${name}`),
    ];
  const lastWord = (head: string): string | undefined =>
    head
      .trimEnd()
      .split(/[^\w:~]/)
      .at(-1);
  return [...code.matchAll(FUNCTION_HEAD)].flatMap(([, head, brace]) => (brace && lastWord(head)) || []);
});

/** The names that a caller writes: `Board::move` is called as `move`. */
const callablesIn = remembered((source: Source): string[] =>
  definitionsIn(source).map((name) => name.replace(/^.*[:~.]/, '')),
);

const indentedIn = remembered(({ code }: Source): string[] =>
  Array.from(code.matchAll(INDENTED_FUNCTION), ([, name]) => name),
);

const wordsIn = remembered(({ code }: Source): Set<string> => new Set(code.match(/\w+/g)));

const includeNames = remembered(
  ({ text }: Source): Set<string> =>
    new Set(Array.from(text.matchAll(INCLUDE), ([, name]) => name.replace(/^.*[/\\]/, ''))),
);

/** The files that `user` names in a directive or an import, in any letter case. Of two with one name, the likelier. */
function named(
  user: Source,
  names: ReadonlySet<string>,
  all: readonly Source[],
  nameOf: (source: Source) => string,
): Source[] {
  const rivals = new Map<string, Source[]>([...names].map((name) => [name.toLowerCase(), []]));
  for (const source of all) rivals.get(nameOf(source).toLowerCase())?.push(source);
  return [...rivals.values()].flatMap((sources) =>
    narrowed(sources, [
      (source) => names.has(nameOf(source)),
      (source) => dirname(source.path) === dirname(user.path),
      (source) => !looksOld(source),
    ]),
  );
}

function includedBy(user: Source, all: readonly Source[]): Source[] {
  return named(user, includeNames(user), all, ({ path }) => basename(path));
}

/** Its main, if it has one, is for a test that the build leaves out. */
function canBeLinked(source: Source): boolean {
  return !hasEntry(source) || !hasEntry({ ...source, code: unconditional(source.code) });
}

/** Whether `other` has something that the sources name, and do not have. */
function fillsGap(other: Source, sources: readonly Source[]): boolean {
  const isMissing = (name: string): boolean =>
    sources.some((source) => wordsIn(source).has(name)) &&
    !sources.some((source) => callablesIn(source).includes(name));
  const externs = sources.flatMap(({ code }) => Array.from(code.matchAll(EXTERN_VARIABLE), ([, name]) => name));
  const functions = [...callablesIn(other), ...indentedIn(other)];
  return functions.length > 0 ? functions.some(isMissing) : externs.some((name) => wordsIn(other).has(name));
}

/**
 * Adds each of `others` that is wanted, unless it mostly defines again what is there already. A file that looks like a
 * leftover, or like another program, comes in only for what no other file has.
 */
function withCompanions(
  entry: Source,
  others: readonly Source[],
  isWanted: (other: Source, chosen: readonly Source[]) => boolean,
  withHeaders: (sources: readonly Source[]) => readonly Source[],
): Source[] {
  const chosen = [entry];
  const defined = new Set(definitionsIn(entry));
  const waiting = new Set(others.filter((other) => other !== entry && canBeLinked(other)));
  const consider = (other: Source): boolean => {
    waiting.delete(other);
    const names = definitionsIn(other).filter((name) => name !== 'main');
    if (names.filter((name) => defined.has(name)).length * 2 > names.length) return false;
    chosen.push(other);
    for (const name of names) defined.add(name);
    return true;
  };
  const doubtful = new Set([...waiting].filter((other) => hasEntry(other) || (looksOld(other) && !looksOld(entry))));
  for (let before = 0; before < chosen.length;) {
    before = chosen.length;
    for (const other of waiting) if (!doubtful.has(other) && isWanted(other, chosen)) consider(other);
    if (before < chosen.length) continue;
    const sources = waiting.size > 0 ? withHeaders(chosen) : [];
    for (const other of waiting) if (fillsGap(other, sources) && consider(other)) break;
  }
  return chosen;
}

function assembleC(entry: Source, all: readonly Source[]): Assembly {
  const includes = new Map(all.map((source) => [source, includedBy(source, all)]));
  const withIncludes = (sources: readonly Source[]): Source[] => closure(sources, (user) => includes.get(user) ?? []);
  const headerStems = new Set(all.filter(({ language }) => !language).map(stemOf));
  const textual = new Set([...includes.values()].flat());
  const units = all
    .filter((source) => source.language?.family === 'c' && !textual.has(source))
    .sort(
      (a, b) =>
        Number(headerStems.has(stemOf(b))) - Number(headerStems.has(stemOf(a))) || a.path.length - b.path.length,
    );
  // What is wanted changes only when a file is chosen, so each file's words are gathered once.
  const used = new Set<Source>();
  const words = new Set<string>();
  const externs = new Set<string>();
  const compiled = withCompanions(
    entry,
    units,
    (unit, chosen) => {
      const latest = chosen[chosen.length - 1];
      for (const source of used.has(latest) ? [] : withIncludes([latest])) {
        if (used.has(source)) continue;
        used.add(source);
        for (const word of wordsIn(source)) words.add(word);
        for (const [, name] of source.code.matchAll(EXTERN_VARIABLE)) externs.add(name);
      }
      if (unit.isSupport || includes.get(unit)?.some((header) => used.has(header))) return true;
      const functions = callablesIn(unit);
      if (functions.length > 0) return functions.some((name) => words.has(name));
      // It may hold nothing but data, or have all its functions in a namespace.
      return [...wordsIn(unit)].some((word) => externs.has(word)) || indentedIn(unit).some((name) => words.has(name));
    },
    withIncludes,
  );
  return { compiled, used: withIncludes(compiled) };
}

/** A package is imported by its folder's name. */
function moduleName(source: Source): string {
  return /(^|\/)(__init__\.py|mod\.rs)$/.test(source.path) ? basename(dirname(source.path)) : stemOf(source);
}

function assembleScript(entry: Source, all: readonly Source[], imports: RegExp): Assembly {
  const modules = all.filter(({ language }) => language !== undefined);
  const importedBy = (user: Source): Source[] => {
    const names = [...user.text.matchAll(imports)].flatMap(([, list]) => list.split(/[\s,./()]+/));
    return named(user, new Set(names), modules, moduleName);
  };
  return { compiled: [entry], used: closure([entry], importedBy) };
}

const whole = (sources: readonly Source[]): Assembly => ({ compiled: sources, used: sources });

const FAMILIES: Record<NonNullable<Language['family']>, (entry: Source, all: readonly Source[]) => Assembly> = {
  c: assembleC,
  java: (entry, all) =>
    whole(
      javaSources(
        entry,
        all.filter(({ language }) => language === entry.language),
      ),
    ),
  go: (entry, all) => {
    const inPackage = (other: Source): boolean =>
      other.language === entry.language &&
      dirname(other.path) === dirname(entry.path) &&
      !(other.path.endsWith('_test.go') && /"testing"/.test(other.text));
    return whole(
      withCompanions(
        entry,
        all.filter(inPackage),
        (other) => !other.path.endsWith('_test.go'),
        (sources) => sources,
      ),
    );
  },
  pascal: (entry, all) => assembleScript(entry, all, /\buses\s([^;]{1,500})/gi),
  python: (entry, all) => assembleScript(entry, all, /^[ \t]*(?:from|import)[ \t]([^#\n]+)/gm),
  node: (entry, all) => assembleScript(entry, all, /(?:from|import|require)[ \t(]{0,9}["'](\.[^"'\n]{1,200})/g),
  rust: (entry, all) => assembleScript(entry, all, /\bmod[ \t]+(\w+)[ \t]*;/g),
};

export function assemble(entry: Source, all: readonly Source[]): Assembly {
  const family = entry.language?.family;
  return family && all.length > 1 ? FAMILIES[family](entry, all) : whole([entry]);
}
