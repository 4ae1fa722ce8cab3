// Gives a program what it had on its author's machine: its build tool's settings, its folder, and Windows's leniency.

import { join } from 'node:path/posix';
import type { Language } from '../language-schema.ts';
import { type Project, startFileOf } from '../project.ts';
import { adaptC } from './c.ts';
import { withDataFiles } from './data-files.ts';
import { renamed } from './edits.ts';
import { adaptGo } from './go.ts';
import { adaptJava } from './java.ts';
import { adaptNode } from './node.ts';
import { adaptPython } from './python.ts';
import { adaptRust } from './rust.ts';

const ADAPTERS: Record<NonNullable<Language['family']>, (project: Project) => Project> = {
  c: adaptC,
  go: adaptGo,
  java: adaptJava,
  node: adaptNode,
  pascal: adaptPascal,
  python: adaptPython,
  rust: adaptRust,
};

export function adapt(project: Project): Project {
  const { family } = project.language;
  const clear = clearOfOutput(project);
  return withDataFiles(family ? ADAPTERS[family](clear) : clear);
}

/** A compiler cannot write `program` where a folder has that name, so then all the files move down a level. */
function clearOfOutput(project: Project): Project {
  const isInTheWay = project.files.some(({ path }) => path.startsWith('program/'));
  if (!isInTheWay || !project.language.run.includes('{build}/program')) return project;
  const moved = (path: string): string => join('source', path);
  return { ...renamed(project, moved), includes: project.includes.map(moved) };
}

/** Pascal's names have no case, and the compiler looks for a unit's file in lower case. */
function adaptPascal(project: Project): Project {
  const isUnit = (path: string): boolean => path !== startFileOf(project) && project.used.includes(path);
  return renamed(project, (path) => (isUnit(path) ? path.replace(/[^/]*$/, (name) => name.toLowerCase()) : path));
}
