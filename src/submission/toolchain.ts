import { existsSync, realpathSync, statSync } from 'node:fs';
import { mkdtemp } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import which from 'which';
import { JudgeError } from '../errors.ts';
import { readOwnJson, writeWhole } from '../platform/files.ts';
import { fingerprint } from '../platform/hash.ts';
import { isInside, temporaryFolder, writableCache } from '../platform/paths.ts';
import { withoutSecrets } from '../sandbox/system-paths.ts';
import { runTrusted } from '../sandbox/trusted.ts';
import type { Language, ToolEntry } from './language-schema.ts';
import type { Placeholders } from './placeholders.ts';

const INSTALL_FOLDERS = [
  'lib',
  'lib64',
  'libexec',
  'include',
  `${process.arch === 'x64' ? 'x86_64' : 'aarch64'}-conda-linux-gnu`,
];

/** A language's compiler or interpreter on this machine. */
export interface Toolchain {
  readonly version: string;
  /** Changes when the tool does. */
  readonly identity: string;
  readonly readable: readonly string[];
  readonly placeholders: Placeholders;
}

interface Probe {
  readonly path: string;
  readonly version: string;
  readonly extras: readonly string[];
}

const found = new Map<string, Promise<Toolchain>>();

/** Throws a JudgeError that says what to install if the tool is missing. */
export function findToolchain(language: Language): Promise<Toolchain> {
  const key = JSON.stringify([language, process.env.PATH]);
  const toolchain = found.get(key) ?? describeToolchain(language);
  found.set(key, toolchain);
  return toolchain;
}

async function describeToolchain(language: Language): Promise<Toolchain> {
  const uses = (name: string): boolean => JSON.stringify([language.build, language.run]).includes(`{${name}}`);
  const node = {
    path: process.execPath,
    version: uses('node') ? `Node.js ${process.version}` : 'no toolchain',
    extras: [],
  };
  const { path, version, extras } = language.tool ? await probe(language.name, language.tool) : node;
  const esbuild = uses('esbuild') ? [esbuildPath()] : [];
  const installed = [...(language.tool ? [path] : []), ...(uses('node') ? [process.execPath] : [])];
  return {
    version,
    identity: fingerprint([version, extras, [...installed, ...esbuild].map(stamp)]),
    readable: [
      ...withoutSecrets(installed.flatMap((tool) => installPaths(tool, language.tool?.readable ?? []))),
      ...esbuild,
    ],
    placeholders: { tool: path, bin: dirname(path), node: process.execPath, esbuild, extras },
  };
}

function esbuildPath(): string {
  const program = process.platform === 'win32' ? 'esbuild.exe' : 'bin/esbuild';
  const fromEsbuild = createRequire(createRequire(import.meta.url).resolve('esbuild'));
  return fromEsbuild.resolve(`@esbuild/${process.platform}-${process.arch}/${program}`);
}

/** The parts of a tool's installation, and nothing else that may share a folder with it. */
function installPaths(tool: string, more: readonly string[]): string[] {
  return [...new Set([tool, realpathSync(tool)])].flatMap((path) => {
    const root = dirname(dirname(path));
    const isPersonal =
      isInside(homedir(), root) || root === join(homedir(), '.local') || !/(^|\/)bin$/.test(dirname(path));
    const parts = isPersonal ? [] : [dirname(path), ...INSTALL_FOLDERS.map((name) => join(root, name))];
    return [
      path,
      ...parts,
      ...more.map((name) => resolve(root, name)).filter((part) => !/^\/usr(\/local)?\/src$/.test(part)),
    ];
  });
}

function stamp(path: string): unknown {
  const { size, mtimeMs } = statSync(path);
  return [path, realpathSync(path), size, mtimeMs];
}

async function probe(languageName: string, tool: ToolEntry): Promise<Probe> {
  const missing = (cause: string): JudgeError =>
    new JudgeError(`${languageName} cannot be judged here: ${cause}. Install ${tool.install ?? tool.names[0]}.`);
  const onPath = tool.names.map((name) => which.sync(name, { nothrow: true })).find((path) => path !== null);
  if (!onPath) throw missing(`${tool.names.join(' or ')} is not on PATH`);
  const cacheFile = (path: string): string =>
    join(writableCache('toolchains'), `${fingerprint([tool, stamp(path)])}.json`);
  // Only a real tool is cached. A shim is asked every time, since it may now choose another version.
  const direct = readOwnJson<Probe>(cacheFile(resolve(onPath)));
  if (direct) return direct;
  const path = await locate(resolve(onPath), tool);
  let result = readOwnJson<Probe>(cacheFile(path));
  if (!result) {
    const [version, extras] = await Promise.all([
      runTrusted([path, ...(tool.version ?? ['--version'])]),
      workingExtras(path, tool),
    ]);
    const [firstLine] = version.output.split(/\r?\n/).filter((line) => !line.startsWith('Picked up'));
    if (!version.succeeded) throw missing(`${path} does not work (${firstLine})`);
    result = { path, version: firstLine, extras };
  }
  const isShim = realpathSync(path) !== realpathSync(onPath);
  await writeWhole(cacheFile(isShim ? path : resolve(onPath)), JSON.stringify(result), false).catch(() => undefined);
  return result;
}

async function locate(onPath: string, { locate }: ToolEntry): Promise<string> {
  if (!locate) return onPath;
  const { output } = await runTrusted([onPath, ...locate.arguments]);
  const printed = new RegExp(locate.pattern ?? '^((?:/|\\w:).*)', 'm').exec(output)?.[1];
  const path = printed && join(printed.trim(), locate.append ?? '');
  return path && existsSync(path) ? path : onPath;
}

async function workingExtras(path: string, { extras = [] }: ToolEntry): Promise<string[]> {
  const flags: string[] = [];
  for (const extra of extras) {
    const folder = await mkdtemp(join(temporaryFolder(), 'trial-'));
    const { succeeded } = await runTrusted([path, ...extra.trial, ...flags, ...extra.flags], extra.input, folder);
    if (succeeded && (await runTrusted([join(folder, 'a.out')])).succeeded) flags.push(...extra.flags);
  }
  return flags;
}
