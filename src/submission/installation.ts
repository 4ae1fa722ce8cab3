// Which paths a tool needs, to work inside a sandbox.
import { existsSync, lstatSync, readdirSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, isAbsolute, join, parse, resolve, sep } from 'node:path';
import { isFolder } from '../platform/files.ts';
import { fingerprint } from '../platform/hash.ts';
import { isInside } from '../platform/is-inside.ts';
import { systemPaths } from '../sandbox/system-paths.ts';
import { runTrusted } from '../sandbox/trusted.ts';
import type { ToolEntry } from './language-schema.ts';
import { readFinding, writeFinding } from './toolchain-cache.ts';

const INSTALL_FOLDERS = [
  'lib',
  'lib64',
  'libexec',
  'include',
  `${process.arch === 'x64' ? 'x86_64' : 'aarch64'}-conda-linux-gnu`,
];
/** Homebrew's packages lie side by side, and load each other's parts at any time through these folders. */
const HOMEBREW_FOLDERS = ['Cellar', 'opt', 'lib', 'include'];

export interface Installation {
  readonly readable: readonly string[];
  readonly environment: Readonly<Record<string, string>>;
  /** Changes when a package is added to, removed from or upgraded in one of the tool's folders. */
  readonly packages: string;
}

export function stamp(path: string): unknown {
  const { size, mtimeMs } = statSync(path);
  return [path, realpathSync(path), size, mtimeMs];
}

/** `programs` are the tool, which `entry` describes, and any others that the language runs. */
export async function installationOf(programs: readonly string[], entry: ToolEntry | undefined): Promise<Installation> {
  const answers = await Promise.all((entry?.inspect ?? []).map((words) => runTrusted([programs[0], ...words])));
  const lines = answers.flatMap(({ succeeded, output }) => (succeeded ? output.split(/\r?\n/) : []));
  const named = lines.filter((line) => isAbsolute(line) && existsSync(line));
  const variables = lines.flatMap((line) => (/^\w+=/.test(line) ? [line.split(/=(.*)/, 2)] : []));
  const libraries = await librariesOf([...programs, ...named.filter((path) => statSync(path).isFile())]);
  const searched = (process.env.LD_LIBRARY_PATH ?? '')
    .split(delimiter)
    .filter((folder) => isAbsolute(folder) && libraries.some((library) => dirname(library) === resolve(folder)));
  if (searched.length > 0) variables.push(['LD_LIBRARY_PATH', searched.join(delimiter)]);
  const paths = [...programs.flatMap((program) => partsOf(program, entry?.readable ?? [])), ...named, ...libraries];
  const system = systemPaths();
  const readable = [...new Set(paths.filter((path) => existsSync(path)).flatMap(withLinks))];
  return {
    readable: readable.filter((path) => !system.some((folder) => isInside(path, folder))),
    environment: Object.fromEntries(variables),
    packages: fingerprint(named.filter(isFolder).map(namesIn)),
  };
}

/** An installed package has its version in the name of a folder. */
function namesIn(folder: string): string[] {
  return readdirSync(folder)
    .filter((name) => name !== '__pycache__')
    .sort();
}

/** The parts of a tool's installation, and nothing else that may share a folder with it. */
function partsOf(tool: string, more: readonly string[]): string[] {
  return [...new Set([tool, realpathSync(tool)])].flatMap((path) => {
    const root = dirname(dirname(path));
    const isPersonal =
      isInside(homedir(), root) || root === join(homedir(), '.local') || !/(^|\/)bin$/.test(dirname(path));
    const homebrew = /^(.+)\/Cellar\//.exec(path)?.[1];
    return [
      path,
      ...(isPersonal ? [] : [dirname(path), ...INSTALL_FOLDERS.map((name) => join(root, name))]),
      ...(homebrew ? HOMEBREW_FOLDERS.map((name) => join(homebrew, name)) : []),
      ...more.map((name) => resolve(root, name)).filter((part) => !/^\/usr(\/local)?\/src$/.test(part)),
    ];
  });
}

/** The real path, and each link that is followed on the way to it. */
function withLinks(path: string): string[] {
  const links: string[] = [];
  const follow = (from: string, route: string): string => {
    const { root } = parse(route);
    let reached = root || from;
    for (const name of route.slice(root.length).split(sep)) {
      const next = join(reached, name);
      const isLink = lstatSync(next).isSymbolicLink();
      if (isLink) links.push(next);
      reached = isLink ? follow(reached, readlinkSync(next)) : next;
    }
    return reached;
  };
  return [follow('', path), ...links];
}

/** The shared libraries that these programs load at their start. */
async function librariesOf(programs: readonly string[]): Promise<string[]> {
  if (process.platform !== 'linux' || programs.length === 0) return [];
  const key = fingerprint(['libraries', programs.map(stamp), process.env.LD_LIBRARY_PATH]);
  const known = readFinding<string[]>(key);
  if (known?.every((path) => existsSync(path))) return known;
  // The loader finds $ORIGIN from the real path.
  const { output } = await runTrusted(['ldd', ...programs.map((program) => realpathSync(program))]);
  const libraries = Array.from(output.matchAll(/^\t(?:.* => )?(\/.*) \(0x/gm), ([, path]) => path);
  await writeFinding(key, libraries);
  return libraries;
}
