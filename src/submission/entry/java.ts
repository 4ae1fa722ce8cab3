import { dirname } from 'node:path/posix';
import { remembered } from '../../platform/remembered.ts';
import { closure, looksOld, narrowed, type Source, stemOf } from './source.ts';

const IDENTIFIER = /[\p{L}_$][\p{L}\p{N}_$]*/gu;
const LANDMARK =
  /\b(public\s+(?:(?:final|abstract|strictfp|sealed)\s+){0,3})?(?<![.\w])(?:class|interface|enum|record)\s+([\p{L}_$\ufffd][^\s{}<(;,)]{0,200})|\bvoid\s+main\s*\(|[{}]/gu;

/** The name for a file with no class around its methods, whose own name may be no identifier. */
const CLASSLESS = 'ClasslessMain';

interface Outline {
  readonly packageName: string;
  readonly types: readonly string[];
  readonly publicType: string | undefined;
  /** The binary names of the classes that have a main method. */
  readonly mains: readonly string[];
  readonly words: ReadonlySet<string>;
}

const outlineOf = remembered(({ code }: Source) => readOutline(code));

function readOutline(code: string): Outline {
  const types: string[] = [];
  const mains: string[] = [];
  const scopes: (string | undefined)[] = [];
  let publicType: string | undefined;
  let isClassless = false;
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
    } else if (scopes.length === 0) {
      isClassless = true;
    } else if (scopes.length < 10) {
      mains.push(scopes.join('$'));
    }
  }
  const packageName = /\bpackage\s+([^\s;]{1,300})\s*;/.exec(code)?.[1] ?? '';
  const words = new Set(code.match(IDENTIFIER));
  // All that such a file declares is inside a class of the file's name.
  if (isClassless) return { packageName, types: [], publicType: CLASSLESS, mains: [CLASSLESS], words };
  return { packageName, types: [...new Set(types)], publicType, mains, words };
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
        rivals.getOrInsert(key, []).push(source);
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

/** A name in a legacy encoding is known only from the name of its file. */
function isLegible(name: string): boolean {
  return !name.includes('\ufffd');
}

export function javaPackage(source: Source): string {
  return outlineOf(source).packageName;
}

/** The full names of the types at its top. */
export function javaClasses(source: Source): string[] {
  const { packageName, types } = outlineOf(source);
  return types.filter(isLegible).map((type) => (packageName ? `${packageName}.${type}` : type));
}

export function javaMainClass(entry: Source): string {
  const { packageName, mains, publicType } = outlineOf(entry);
  const [main] = narrowed(mains, [
    (name) => name === publicType,
    (name) => name === 'Main',
    (name) => !name.includes('$'),
  ]);
  return [packageName, main && isLegible(main) ? main : stemOf(entry)].filter(Boolean).join('.');
}

/** javac insists that a public class is in a file of its name. */
export function javaPath(source: Source): string {
  const { publicType } = outlineOf(source);
  return publicType && isLegible(publicType) ? source.path.replace(/[^/]*$/, () => `${publicType}.java`) : source.path;
}
