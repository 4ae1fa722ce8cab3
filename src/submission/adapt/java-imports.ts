// Gives Java sources the imports that they had on their author's machine, and takes away those that they do not use.

import type { FileEntry } from '../../platform/files.ts';
import { remembered } from '../../platform/remembered.ts';
import { javaClasses, javaPackage } from '../entry/java.ts';
import type { Source } from '../entry/source.ts';
import { edited } from './edits.ts';

const IMPORT = /\bimport[ \t]+(?:static[ \t]+)?([\w.]{1,200})\.(\w+)[ \t]*;/g;
const PACKAGE = /^[ \t]*package\s+[\w.]{1,300}\s*;/m;
/** These are in java.util too. */
const AMBIGUOUS = ['Stack', 'Queue'];

const bodyOf = remembered(({ code }: Source): string => code.replace(IMPORT, ''));

function usesWord(source: Source, word: string): boolean {
  return new RegExp(`(?<![\\w.])${word}\\b`).test(bodyOf(source));
}

/** Editors add imports of classes that the code never names, and that may not be here. No line changes its number. */
function withoutUnusedImports(bytes: string, source: Source): string {
  return bytes.replace(IMPORT, (statement, _owner, name: string) =>
    source.code.includes(statement) && !usesWord(source, name) ? '' : statement,
  );
}

/** A course's library was once in no package, so older code names its classes without importing them. */
function libraryImports(source: Source, all: readonly Source[]): string[] {
  const { code } = source;
  const isKnown = (name: string): boolean =>
    all.some((other) => !other.isSupport && javaClasses(other).some((type) => `.${type}`.endsWith(`.${name}`))) ||
    new RegExp(`\\b(import\\s[\\w.\\s]+\\.|class\\s+|interface\\s+)${name}\\b`).test(code);
  const lacking = all
    .filter((other) => other.isSupport && ![javaPackage(source), ''].includes(javaPackage(other)))
    .filter((other) => !code.includes(`${javaPackage(other)}.*`))
    .flatMap(javaClasses)
    .map((type) => ({ type, name: type.slice(type.lastIndexOf('.') + 1) }))
    .filter(({ name }) => code.includes(name) && usesWord(source, name) && !isKnown(name));
  const hasOwnCollections = /\bjava\.util\.\*/.test(code);
  const usesLibraryQueue = /\.(en|de)queue\(/.test(code);
  const isOld = lacking.some(({ name }) => !AMBIGUOUS.includes(name));
  return lacking
    .filter(
      ({ name }) => !hasOwnCollections || !AMBIGUOUS.includes(name) || (name === 'Queue' ? usesLibraryQueue : isOld),
    )
    .map(({ type }) => `import ${type};`);
}

/** `all` has the problem's support files too. `prelude` holds imports that the problem gives to every file. */
export function withRightImports(file: FileEntry, source: Source, all: readonly Source[], prelude: string): FileEntry {
  const added = [...libraryImports(source, all), prelude.replaceAll('\n', ' ')].join('');
  return edited(file, (bytes) => {
    const lean = withoutUnusedImports(bytes, source);
    return javaPackage(source) ? lean.replace(PACKAGE, (statement) => statement + added) : added + lean;
  });
}
