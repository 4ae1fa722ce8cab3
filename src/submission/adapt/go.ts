import { basename, dirname, join } from 'node:path/posix';
import { decodeText, textEntry } from '../../platform/files.ts';
import { type Project, pathsEndingIn, startFileOf, textsOf } from '../project.ts';
import { captured, foldersAbove, renamed } from './edits.ts';

const IMPORT = /^[ \t]*(?:import[ \t(]+)?(?:[\w.]+[ \t]+)?"([\w./-]{1,200})"[ \t)]*\r?$/gm;
/** Go passes over such a file, or takes it for a test or for another system's. */
const SPECIAL_NAME = /^[^a-z\d]|_[a-z\d]+\.go$/i;
const PLAIN_MODULE = '.tilejudge/go.mod';
/** From this version each pass of a loop has its own variable. No later one changes what a program does. */
const LAST_CHANGE = 22;
/** The version that Go itself assumes outside a module. */
const BEFORE_MODULES = 21;
/** As in container/heap, which is no import of the program's own folder called heap. */
const STANDARD_PREFIX = /^(\.+|container|encoding|io|math|net|os|path|runtime|sync|text|unicode)\//;

export function adaptGo(given: Project): Project {
  const rooted = atModuleRoot(withModule(given));
  const project = renamed(rooted, (path) =>
    rooted.sources.includes(path) && SPECIAL_NAME.test(basename(path))
      ? join(dirname(path), `go-${basename(path).replaceAll('_', '-')}`)
      : path,
  );
  const manifest = project.files.find(({ path }) => path === 'go.mod');
  const text = manifest ? decodeText(manifest.content) : '';
  const module = /^module[ \t]+"?([^\s"]+)/m.exec(text)?.[1];
  const version = Math.min(LAST_CHANGE, Number(/^go 1\.(\d+)/m.exec(text)?.[1] ?? LAST_CHANGE));
  return {
    ...project,
    // A go.mod may ask for a newer Go than the code needs, or for modules that it does not import.
    files: [...project.files, ...(module ? [textEntry(PLAIN_MODULE, manifestOf(module, version))] : [])],
    values: { plainModule: module ? [PLAIN_MODULE] : [] },
    imports: importsOf(project).filter((name) => !`${name}/`.startsWith(`${module}/`)),
  };
}

function importsOf(project: Project): string[] {
  return captured(textsOf(project, pathsEndingIn(project, '.go')), IMPORT);
}

/** A project from before modules imports its own folders under some prefix, which will do as a module's name. */
function withModule(project: Project): Project {
  if (project.files.some(({ path }) => basename(path) === 'go.mod')) return project;
  const imports = importsOf(project);
  const folders = [...new Set(pathsEndingIn(project, '.go').map((path) => dirname(path)))];
  for (const root of foldersAbove(startFileOf(project)).reverse()) {
    const inside = folders.filter((folder) => root === '.' || folder.startsWith(`${root}/`));
    for (const suffix of inside.map((folder) => (root === '.' ? `/${folder}` : folder.slice(root.length)))) {
      const module = imports
        .find((name) => name.endsWith(suffix) && !STANDARD_PREFIX.test(name))
        ?.slice(0, -suffix.length);
      if (module)
        return {
          ...project,
          files: [...project.files, textEntry(join(root, 'go.mod'), manifestOf(module, BEFORE_MODULES))],
        };
    }
  }
  return project;
}

function manifestOf(module: string, version: number): string {
  return `module ${module}\n\ngo 1.${version}\n`;
}

/** Go looks for its module where the build runs, so the folder of go.mod becomes the top. */
function atModuleRoot(project: Project): Project {
  const { files } = project;
  const root = foldersAbove(startFileOf(project)).find((folder) =>
    files.some(({ path }) => path === join(folder, 'go.mod')),
  );
  if (root === undefined || root === '.') return project;
  const inside = files.filter(({ path }) => path.startsWith(`${root}/`));
  return renamed({ ...project, files: inside }, (path) => path.slice(root.length + 1));
}
