import { dirname } from 'node:path/posix';
import { closure, looksOld, narrowed, remembered, type Source, stemOf } from './source.ts';

const IDENTIFIER = /[\p{L}_$][\p{L}\p{N}_$]*/gu;
const LANDMARK =
  /\b(public\s+(?:(?:final|abstract|strictfp|sealed)\s+){0,3})?(?<![.\w])(?:class|interface|enum|record)\s+([\p{L}_$][\p{L}\p{N}_$]*)|\bvoid\s+main\s*\(|[{}]/gu;

interface Outline {
  readonly packageName: string;
  readonly types: readonly string[];
  readonly publicType: string | undefined;
  /** The binary names of the classes that have a main method. */
  readonly mains: readonly string[];
  readonly words: ReadonlySet<string>;
}

const outlineOf = remembered(({ code }) => readOutline(code));

function readOutline(code: string): Outline {
  const types: string[] = [];
  const mains: string[] = [];
  const scopes: (string | undefined)[] = [];
  let publicType: string | undefined;
  let opening: string | undefined;
  for (const [landmark, isPublic, name] of code.matchAll(LANDMARK)) {
    if (landmark === '{') {
      scopes.push(opening);
      opening = undefined;
    } else if (landmark === '}') {
      scopes.pop();
    } else if (name) {
      opening = name;
      if (scopes.length === 0) types.push(name);
      if (scopes.length === 0 && isPublic) publicType ??= name;
    } else if (scopes.length < 10) {
      mains.push(scopes.join('$'));
    }
  }
  const packageName = /\bpackage\s+([^\s;]{1,300})\s*;/.exec(code)?.[1] ?? '';
  return { packageName, types, publicType, mains, words: new Set(code.match(IDENTIFIER)) };
}

/** The files that declare the types that `entry` names, and so on. Of two that declare one type, the likelier. */
export function javaSources(entry: Source, all: readonly Source[]): Source[] {
  return closure([entry], (user, found) => {
    const { words, packageName } = outlineOf(user);
    const rivals = new Map<string, Source[]>();
    for (const source of all) {
      const other = outlineOf(source);
      const isVisible = other.packageName === packageName || user.code.includes(`${other.packageName || '\0'}.`);
      for (const type of isVisible ? other.types.filter((name) => words.has(name)) : []) {
        const key = `${other.packageName}.${type}`;
        rivals.set(key, [...(rivals.get(key) ?? []), source]);
      }
    }
    return [...rivals].map(([key, sources]) => {
      const [best] = narrowed(sources, [
        (source) => found.has(source),
        (source) => source.isSupport,
        (source) => !looksOld(source),
        (source) => key.endsWith(`.${stemOf(source)}`),
        (source) => dirname(source.path) === dirname(user.path),
      ]);
      return best;
    });
  });
}

export function javaMainClass(entry: Source): string {
  const { packageName, mains, publicType } = outlineOf(entry);
  const [main] = narrowed(mains, [
    (name) => name === publicType,
    (name) => name === 'Main',
    (name) => !name.includes('$'),
  ]);
  return [packageName, main || stemOf(entry)].filter(Boolean).join('.');
}

/** javac insists that a public class is in a file of its name. */
export function javaPath(source: Source): string {
  const { publicType } = outlineOf(source);
  return publicType ? source.path.replace(/[^/]*$/, () => `${publicType}.java`) : source.path;
}
