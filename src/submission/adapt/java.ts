import { basename } from 'node:path/posix';
import { textEntry } from '../../platform/files.ts';
import { driverText } from '../call/bundled.ts';
import { javaMainClass, javaPackage, javaPath } from '../entry/java.ts';
import { type Project, sourcesOf, startFileOf } from '../project.ts';
import { captured, fileNamesIn, foldersAbove, renamed, withEdits } from './edits.ts';

export const JAVA_IMPORT = /\bimport\s+(?:static\s+)?([\w.]{1,200}\w(?:\.\*)?)\s*;/g;

/** Gives each file the name that javac insists on, and puts the folders of its resources on the class path. */
export function adaptJava(project: Project): Project {
  const sources = sourcesOf(project, project.sources);
  const entry = sources.find(({ path }) => path === startFileOf(project)) ?? sources[0];
  const paths = new Map(sources.map((source) => [source.path, javaPath(source)]));
  const ready = renamed(project, (path) => paths.get(path) ?? path);
  const sourceRoot = foldersAbove(entry.path)[javaPackage(entry).split('.').filter(Boolean).length];
  const resources = project.files
    .flatMap(({ path }) => foldersAbove(path))
    .filter((path) => basename(path) === 'resources');
  const names = fileNamesIn(ready);
  const packages = new Set(sources.map(javaPackage));
  // A class that is missing from one of the student's own packages is the student's to add.
  const isOwn = (name: string): boolean =>
    name.split('.').some((part) => /^[A-Z]/.test(part) && names.has(part)) || packages.has(name.replace(/\.\*$/, ''));
  return {
    ...ready,
    main: javaMainClass(entry),
    includes: [...new Set([sourceRoot ?? '.', ...resources])].filter((folder) => folder !== '.'),
    imports: captured(
      sources.map(({ code }) => code),
      JAVA_IMPORT,
    ).filter((name) => !name.startsWith('java.') && !isOwn(name)),
  };
}

/** Lets a program that makes a new Scanner for each prompt read a menu's answers. */
export function withTypedInput(project: Project): Project {
  const file = textEntry('tilejudge/TypedInput.java', driverText('TypedInput.java'));
  const typed = withEdits(project, (bytes) => bytes.replace(/(?<![\w.])System\.in\b/g, 'tilejudge.TypedInput.IN'));
  return { ...typed, files: [...typed.files, file], sources: [...project.sources, file.path] };
}
