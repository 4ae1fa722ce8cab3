import { basename, dirname } from 'node:path/posix';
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

const FUNCTION_DEFINITION =
  /^(?![\s#]|static\b|template\b|inline\b)[^\n;=]{0,200}?([\w:~]{1,100})\s*\([^;{}]{0,500}\)[^;{}]{0,200}\{/gm;

export function hasEntry({ language, code }: Source): boolean {
  return language !== undefined && new RegExp(language.entryPattern ?? '', 'm').test(code);
}

function definitionsIn({ code }: Source): string[] {
  return Array.from(code.matchAll(FUNCTION_DEFINITION), ([, name]) => name);
}

/** The files that `user` names in a directive or an import. */
function named(
  user: Source,
  pattern: RegExp,
  all: readonly Source[],
  matches: (source: Source, name: string) => boolean,
): Source[] {
  return [...new Set(Array.from(user.text.matchAll(pattern), ([, name]) => name))].flatMap((name) =>
    narrowed(
      all.filter((source) => matches(source, name)),
      [(source) => dirname(source.path) === dirname(user.path), (source) => !looksOld(source)],
    ),
  );
}

function includedBy(user: Source, all: readonly Source[]): Source[] {
  return named(
    user,
    /^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)/gm,
    all,
    (source, name) => basename(source.path) === basename(name),
  );
}

/** Adds each of `others` that is wanted, unless it mostly defines again what is there already. */
function withCompanions(
  entry: Source,
  others: readonly Source[],
  isWanted: (other: Source, chosen: readonly Source[]) => boolean,
): Source[] {
  const chosen = [entry];
  const defined = new Set(definitionsIn(entry));
  const waiting = new Set(
    others.filter((other) => other !== entry && !hasEntry(other) && (looksOld(entry) || !looksOld(other))),
  );
  for (let before = 0; before < chosen.length; ) {
    before = chosen.length;
    for (const other of waiting) {
      if (!isWanted(other, chosen)) continue;
      waiting.delete(other);
      const names = definitionsIn(other);
      if (names.filter((name) => defined.has(name)).length * 2 > names.length) continue;
      chosen.push(other);
      for (const name of names) defined.add(name);
    }
  }
  return chosen;
}

function assembleC(entry: Source, all: readonly Source[]): Assembly {
  const includes = new Map(all.map((source) => [source, includedBy(source, all)]));
  const withIncludes = (sources: readonly Source[]): Source[] => closure(sources, (user) => includes.get(user) ?? []);
  const headerStems = new Set(all.filter(({ language }) => !language).map(stemOf));
  const textual = new Set([...includes.values()].flat());
  const units = all
    .filter((source) => source.language?.layout === 'c' && !textual.has(source))
    .sort(
      (a, b) =>
        Number(headerStems.has(stemOf(b))) - Number(headerStems.has(stemOf(a))) || a.path.length - b.path.length,
    );
  const compiled = withCompanions(entry, units, (unit, chosen) => {
    const used = withIncludes(chosen);
    const isNamed = (name: string): boolean => used.some(({ code }) => code.includes(name.replace(/.*:/, '')));
    return (
      unit.isSupport || includes.get(unit)?.some((header) => used.includes(header)) || definitionsIn(unit).some(isNamed)
    );
  });
  return { compiled, used: withIncludes(compiled) };
}

function assembleScript(entry: Source, all: readonly Source[], imports: RegExp): Assembly {
  const matches = (source: Source, name: string): boolean =>
    source.language !== undefined && name.split(/[\s,./()]+/).includes(stemOf(source));
  return { compiled: [entry], used: closure([entry], (user) => named(user, imports, all, matches)) };
}

const whole = (sources: readonly Source[]): Assembly => ({ compiled: sources, used: sources });

const LAYOUTS: Record<NonNullable<Language['layout']>, (entry: Source, all: readonly Source[]) => Assembly> = {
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
      !other.path.endsWith('_test.go');
    return whole(withCompanions(entry, all.filter(inPackage), () => true));
  },
  python: (entry, all) => assembleScript(entry, all, /^[ \t]*(?:from|import)[ \t]([^#\n]+)/gm),
  node: (entry, all) => assembleScript(entry, all, /(?:from|import|require)[ \t(]{0,9}["'](\.[^"'\n]{1,200})/g),
  rust: (entry, all) => assembleScript(entry, all, /\bmod[ \t]+(\w+)[ \t]*;/g),
};

export function assemble(entry: Source, all: readonly Source[]): Assembly {
  const layout = entry.language?.layout;
  return layout && all.length > 1 ? LAYOUTS[layout](entry, all) : whole([entry]);
}
