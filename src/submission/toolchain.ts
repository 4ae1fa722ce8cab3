import { existsSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import which from 'which';
import { JudgeError } from '../core/errors.ts';
import { fingerprint } from '../platform/hash.ts';
import { runTrusted } from '../sandbox/trusted.ts';
import { type Installation, installationOf, stamp } from './installation.ts';
import type { Language, ToolEntry } from './language-schema.ts';
import type { Placeholders } from './placeholders.ts';
import { readFinding, writeFinding } from './toolchain-cache.ts';

/** A language's compiler or interpreter on this machine. */
export interface Toolchain extends Installation {
  readonly version: string;
  /** Changes when the tool does, whatever packages it has. */
  readonly identity: string;
  readonly placeholders: Placeholders;
}

interface Probe {
  readonly path: string;
  readonly version: string;
}

/** Changes when a program might run differently. */
export function runtimeIdOf({ identity, packages }: Toolchain): string {
  return fingerprint([identity, packages]);
}

/** The toolchains that have been found. A failed look-up is forgotten, since the tool may be installed a moment later. */
export class Toolchains {
  private readonly found = new Map<string, Promise<Toolchain>>();

  /** Throws a JudgeError that says what to install if the tool is missing. */
  find(language: Language): Promise<Toolchain> {
    const key = JSON.stringify(language);
    const toolchain = this.found.get(key) ?? describeToolchain(language);
    this.found.set(key, toolchain);
    toolchain.catch(() => this.found.delete(key));
    return toolchain;
  }
}

async function describeToolchain(language: Language): Promise<Toolchain> {
  const uses = (name: string): boolean =>
    JSON.stringify([language.build, language.run, language.called]).includes(`{${name}}`);
  const node = {
    path: process.execPath,
    version: uses('node') ? `Node.js ${process.version}` : 'no toolchain',
  };
  const { path, version } = language.tool ? await probe(language.name, language.tool) : node;
  const esbuild = uses('esbuild') ? [esbuildPath()] : [];
  const installed = [...(language.tool ? [path] : []), ...(uses('node') ? [process.execPath] : [])];
  const { readable, environment, packages } = await installationOf(installed, language.tool);
  return {
    version,
    identity: fingerprint([version, [...installed, ...esbuild].map(stamp)]),
    readable: [...readable, ...esbuild],
    environment,
    packages,
    placeholders: { tool: path, bin: dirname(path), node: process.execPath, esbuild },
  };
}

function esbuildPath(): string {
  const program = process.platform === 'win32' ? 'esbuild.exe' : 'bin/esbuild';
  const fromEsbuild = createRequire(createRequire(import.meta.url).resolve('esbuild'));
  return fromEsbuild.resolve(`@esbuild/${process.platform}-${process.arch}/${program}`);
}

async function probe(languageName: string, tool: ToolEntry): Promise<Probe> {
  const missing = (cause: string): JudgeError =>
    new JudgeError(`${languageName} cannot be judged here: ${cause}. Install ${tool.install ?? tool.names[0]}.`);
  const onPath = tool.names.map((name) => which.sync(name, { nothrow: true })).find((path) => path !== null);
  if (!onPath) throw missing(`${tool.names.join(' or ')} is not on PATH`);
  const keyOf = (path: string): string => fingerprint([tool, stamp(path)]);
  // Only a real tool is cached. A shim is asked every time, since it may now choose another version.
  const direct = readFinding<Probe>(keyOf(resolve(onPath)));
  if (direct) return direct;
  const path = await locate(resolve(onPath), tool);
  let result = readFinding<Probe>(keyOf(path));
  if (!result) {
    const version = await runTrusted([path, ...(tool.version ?? ['--version'])]);
    const [firstLine] = version.output.split(/\r?\n/).filter((line) => !line.startsWith('Picked up'));
    if (!version.succeeded) throw missing(`${path} does not work (${firstLine})`);
    result = { path, version: firstLine };
  }
  const isShim = realpathSync(path) !== realpathSync(onPath);
  await writeFinding(keyOf(isShim ? path : resolve(onPath)), result);
  return result;
}

async function locate(onPath: string, { locate }: ToolEntry): Promise<string> {
  if (!locate) return onPath;
  const { output } = await runTrusted([onPath, ...locate.arguments]);
  const printed = new RegExp(locate.pattern ?? '^((?:/|\\w:).*)', 'm').exec(output)?.[1];
  const path = printed && join(printed.trim(), locate.append ?? '');
  return path && existsSync(path) ? path : onPath;
}
