// Puts a bundled driver in front of a project, so that it starts by calling what the problem asks for.

import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path/posix';
import type { Plan } from '../../core/plan.ts';
import { textEntry } from '../../platform/files.ts';
import { bundlePath } from '../../platform/paths.ts';
import { routeTo } from '../adapt/edits.ts';
import { isNotebook } from '../adapt/notebook.ts';
import { javaClasses } from '../entry/java.ts';
import { type Project, sourcesOf, textsOf } from '../project.ts';
import { driverText } from './bundled.ts';
import { cppDriver } from './cpp-driver.ts';
import { namesIn } from './homes.ts';

export interface Attachment {
  readonly plans: readonly Plan[];
  readonly prelude: string;
  /** The paths of the files that define what the entry does not. */
  readonly homes: readonly string[];
}

function withDriver(project: Project, name: string, text: string): Project {
  const driver = join(dirname(project.entry), name);
  const files = [...project.files.filter(({ path }) => path !== driver), textEntry(driver, text)];
  return { ...project, files, driver, isCalled: true };
}

function attachToPython(project: Project, { plans, prelude, homes }: Attachment): Project {
  const { entry, main, files } = project;
  // The adapter may have moved every file down into a package.
  const moved = homes.flatMap(
    (home) => files.find(({ path }) => path === home || path.endsWith(`/${home}`))?.path ?? [],
  );
  const root = routeTo('.', dirname(entry)) || '.';
  const settings = { entry, module: main, homes: moved, names: namesIn(plans), prelude, root };
  const text = driverText('driver.py', JSON.stringify(settings));
  // A notebook's cell that does not compile spoils no other.
  const sources = isNotebook(textsOf(project, [entry])[0]) ? [] : [entry];
  return { ...withDriver(project, 'tilejudge_driver.py', text), main: '', sources };
}

function attachToJava(project: Project): Project {
  const classes = sourcesOf(project, project.sources).flatMap(javaClasses);
  const ready = withDriver(
    project,
    'tilejudge/Driver.java',
    driverText('Driver.java', JSON.stringify(classes).slice(1, -1)),
  );
  return { ...ready, main: 'tilejudge.Driver', sources: [...project.sources, ready.driver as string] };
}

function attachToCpp(project: Project, { plans, prelude }: Attachment): Project {
  const { entry, sources, used } = project;
  const all = sourcesOf(project, [...used, ...sources]).sort(
    (a, b) => Number(b.path === entry) - Number(a.path === entry),
  );
  const ready = withDriver(project, 'tilejudge_driver.cpp', cppDriver(plans, prelude, basename(entry), all));
  return { ...ready, sources: [ready.driver as string, ...sources.filter((path) => path !== entry)] };
}

function attachToNode(project: Project, { plans, prelude }: Attachment): Project {
  const settings = `const SETTINGS = ${JSON.stringify({ names: namesIn(plans), prelude })};\n`;
  return withDriver(project, 'tilejudge-driver.cjs', settings + readFileSync(bundlePath('node-driver.cjs'), 'utf8'));
}

export function attachDriver(project: Project, attachment: Attachment): Project {
  const { family } = project.language;
  if (family === 'python') return attachToPython(project, attachment);
  if (family === 'java') return attachToJava(project);
  return (family === 'node' ? attachToNode : attachToCpp)(project, attachment);
}
