import { basename } from 'node:path/posix';
import { javaMainClass, javaPackage, javaPath } from '../entry/java.ts';
import { type Project, sourcesOf, startFileOf } from '../project.ts';
import { captured, foldersAbove, namesIn, renamed } from './edits.ts';

const IMPORT = /\bimport\s+(?:static\s+)?([\w.]{1,200}\w(?:\.\*)?)\s*;/g;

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
  const names = namesIn(ready);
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
      IMPORT,
    ).filter((name) => !name.startsWith('java.') && !isOwn(name)),
  };
}
