import type { Diagnostic } from '../core/diagnostics.ts';
import { decodeText, type FileEntry, filesFingerprint } from '../platform/files.ts';
import { fingerprint } from '../platform/hash.ts';
import { type Source, sourceOf } from './entry/source.ts';
import type { Language } from './language-schema.ts';
import type { Placeholders } from './placeholders.ts';

/** A submission, made ready for one language's commands. It is plain data. */
export interface Project {
  readonly language: Language;
  readonly files: readonly FileEntry[];
  /** The student's own file that the program is built around. */
  readonly entry: string;
  /** The problem's file that starts the program and calls the student's code, if the entry does not start it. */
  readonly driver?: string;
  /** The driver is a bundled one, which follows a plan. */
  readonly isCalled?: boolean;
  /** The files to compile. */
  readonly sources: readonly string[];
  /** The folders in which to look for their headers, modules or resources. */
  readonly includes: readonly string[];
  /** The student's own files that the program is made of: all of them, where that cannot be told. */
  readonly used: readonly string[];
  /** The class to start, in Java. In Python, the module, if it must be started as one. */
  readonly main: string;
  /** The folder that it runs in. */
  readonly startFolder: string;
  /** What it imports from outside its own files. */
  readonly imports: readonly string[];
  /** Placeholders that only its language has. */
  readonly values: Placeholders;
  /** The placeholders of each library of its own that must be built before it. */
  readonly libraries: readonly Placeholders[];
  /** What was decided on the student's behalf. */
  readonly diagnostics: readonly Diagnostic[];
}

/** A project with no more in it than its files. */
export function plainProject(language: Language, files: readonly FileEntry[], entry: string): Project {
  const lists = { sources: [], includes: [], used: [], imports: [], libraries: [], diagnostics: [] };
  return { language, files, entry, main: '', startFolder: '.', values: {}, ...lists };
}

/** The commands that build it and run it. */
export function commandsOf({ language, isCalled }: Project): Pick<Language, 'build' | 'run'> {
  return (isCalled && language.called) || language;
}

export function startFileOf({ entry, driver }: Project): string {
  return driver ?? entry;
}

/** Equal for projects that build and run alike. */
export function projectFingerprint({ files, diagnostics: _diagnostics, used: _used, ...rest }: Project): string {
  return fingerprint([rest, filesFingerprint(files)]);
}

function filesAt({ files }: Project, paths: readonly string[]): FileEntry[] {
  const wanted = new Set(paths);
  return files.filter(({ path }) => wanted.has(path));
}

export function sourcesOf(project: Project, paths = project.used): Source[] {
  return filesAt(project, paths).map((file) => sourceOf(file, project.language, false));
}

/** Quicker than `sourcesOf`, where comments and strings may stay. */
export function textsOf(project: Project, paths = project.used): string[] {
  return filesAt(project, paths).map(({ content }) => decodeText(content));
}

export function pathsEndingIn({ files }: Project, extension: string): string[] {
  return files.map(({ path }) => path).filter((path) => path.endsWith(extension));
}

/** Whether a file to compile matches a regular expression. With none, that is always so. */
export function sourcesMatch(project: Project, pattern: string | undefined): boolean {
  if (pattern === undefined) return true;
  return textsOf(project, project.sources).some((text) => new RegExp(pattern).test(text));
}
