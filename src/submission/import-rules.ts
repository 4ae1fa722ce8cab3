// Finds the imports that a problem does not allow, by reading the source.

import { basename } from 'node:path/posix';
import { captured, fileNamesIn } from './adapt/edits.ts';
import { JAVA_IMPORT } from './adapt/java.ts';
import { PYTHON_IMPORT } from './adapt/python.ts';
import { INCLUDE } from './entry/assemble.ts';
import type { Source } from './entry/source.ts';
import type { Language } from './language-schema.ts';
import { type Project, sourcesOf } from './project.ts';

export interface ImportRules {
  readonly allow?: readonly string[];
  readonly forbid?: readonly string[];
  readonly packages?: readonly string[];
}

function pythonImports({ code, text }: Source): string[] {
  const items = (list: string): string[] => list.split(',').map((item) => item.trim().split(/\s/)[0]);
  const froms = [
    ...code.matchAll(/\bfrom[ \t]+(\w[\w.]{0,200})[ \t]+import[ \t]*(?:\(([^)]{0,2000})|([^\n;]{1,500}))/g),
  ];
  return [
    ...froms.flatMap(([, module, wrapped, list]) =>
      items(wrapped ?? list)
        .filter(Boolean)
        .map((name) => `${module}.${name}`),
    ),
    ...captured([code], PYTHON_IMPORT).flatMap(items),
    ...captured([text], /^[^#\n]{0,200}\b(?:__import__|import_module)\(\s*["']([\w.]+)/gm),
  ];
}

/** Each gives full names. One that ends in `.*`, or names a whole module, brings in all that lies below it. */
const IMPORTS: Partial<Record<NonNullable<Language['family']>, (source: Source) => string[]>> = {
  python: pythonImports,
  java: ({ code }) => [
    ...captured([code], JAVA_IMPORT),
    ...captured([code], /(?<![\w.])(javax?(?:\.[a-z]+)+\.[A-Z]\w*)/g),
  ],
  c: ({ text }) => captured([text], INCLUDE),
  node: ({ text }) =>
    captured([text], /^[^/\n]{0,200}?\b(?:from|import|require)[ \t(]{0,9}["'](?:node:)?([\w@][^"'\n]{0,200})/gm),
};

function isWithin(name: string, rule: string): boolean {
  const whole = rule.replace(/\.\*$/, '');
  return name === whole || name.startsWith(`${whole}.`) || name.startsWith(`${whole}/`);
}

export function forbiddenImports(project: Project, { allow, forbid = [], packages = [] }: ImportRules): string[] {
  const { family } = project.language;
  const importsIn = family && IMPORTS[family];
  if (!importsIn || (!allow && forbid.length === 0)) return [];
  const own = fileNamesIn(project);
  const isOwn = (name: string): boolean =>
    family === 'c' ? project.files.some(({ path }) => basename(path) === basename(name)) : own.has(name.split('.')[0]);
  const found = sourcesOf(project).flatMap((source) => {
    const names = importsIn(source).filter((name) => !isOwn(name));
    // `import queue` breaks a rule against queue.PriorityQueue only where the code uses that.
    const isReached = (rule: string): boolean =>
      names.some((name) => isWithin(rule, name)) && new RegExp(`\\b${rule.replace(/^.*\W/, '')}\\b`).test(source.code);
    const isAllowed = (name: string): boolean =>
      [...(allow ?? [name]), ...packages].some((rule) => isWithin(name, rule));
    return [
      ...forbid.filter((rule) => names.some((name) => isWithin(name, rule)) || isReached(rule)),
      ...names.filter((name) => !isAllowed(name)),
    ];
  });
  return [...new Set(found)];
}
