import { dirname, join } from 'node:path/posix';
import { type Project, pathsEndingIn, sourcesOf, startFileOf } from '../project.ts';
import { captured, foldersAbove, renamed, routeTo } from './edits.ts';

const FROM = /^[ \t]*from[ \t]+([\p{L}\w.]{1,200})[ \t]+import\b/gmu;
export const PYTHON_IMPORT = /(?:^|[:;])[ \t]*import[ \t]+([^\n;]{1,500})/gm;

function modulesIn(codes: readonly string[]): string[] {
  const listed = captured(codes, PYTHON_IMPORT).flatMap((list) =>
    list.split(',').map((item) => item.trim().split(/\s/)[0]),
  );
  return [...captured(codes, FROM), ...listed].filter((name) => /^[\p{L}\w.]+$/u.test(name));
}

interface Imports {
  /** The parts of each name that is not relative. */
  readonly absolute: readonly string[][];
  /** How many packages up the entry's relative imports reach. */
  readonly reach: number;
}

/** Finds the folders that its imports start from. A file that imports from its own package is started as a module. */
export function adaptPython(project: Project): Project {
  const imports = importsOf(project);
  const name = packageAtTop(project, imports);
  return withSearchPath(name ? renamed(project, (path) => join(name, path)) : project, imports);
}

function importsOf(project: Project): Imports {
  const namedIn = (paths: readonly string[]): string[] => modulesIn(sourcesOf(project, paths).map(({ code }) => code));
  return {
    absolute: namedIn(project.used)
      .filter((name) => !name.startsWith('.'))
      .map((name) => name.split('.')),
    reach: Math.max(0, ...namedIn([startFileOf(project)]).map((name) => name.length - name.replace(/^\.+/, '').length)),
  };
}

/** Each module and package, by its path without an extension. */
function modulePaths(project: Project): Set<string> {
  const paths = pathsEndingIn(project, '.py');
  return new Set(paths.flatMap((path) => [path.slice(0, -'.py'.length), ...foldersAbove(path)]));
}

/** If the submission is the inside of a package, that package's name. */
function packageAtTop(project: Project, { absolute, reach }: Imports): string | undefined {
  const known = modulePaths(project);
  const roots = foldersAbove(startFileOf(project));
  const own = absolute.find(
    ([top, inner]) => inner && known.has(inner) && !roots.some((root) => known.has(join(root, top))),
  );
  return own?.[0] ?? (reach >= roots.length ? 'submission' : undefined);
}

function withSearchPath(project: Project, { absolute, reach }: Imports): Project {
  const startFile = startFileOf(project);
  const known = modulePaths(project);
  const above = foldersAbove(startFile);
  const candidates = [...above, ...above.map((folder) => join(folder, 'src'))];
  const tops = [...new Set(absolute.map(([top]) => top))];
  const rootOf = (top: string): string | undefined => candidates.find((root) => known.has(join(root, top)));
  const packageRoot = reach > 0 ? (above[reach] ?? '.') : undefined;
  // A script's own folder is searched anyway. The top is for the problem's support files.
  const roots = [...tops.map(rootOf), '.'].filter(
    (root) => root !== undefined && root !== dirname(startFile),
  ) as string[];
  return {
    ...project,
    main: packageRoot
      ? routeTo(startFile, packageRoot)
          .replace(/\.\w+$/, '')
          .replaceAll('/', '.')
      : '',
    includes: [...new Set([packageRoot ?? dirname(startFile), ...roots])],
    imports: tops.filter((top) => rootOf(top) === undefined),
  };
}
