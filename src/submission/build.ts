import { chmod, cp, readdir, rm, statfs, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { JudgeError } from '../errors.ts';
import { decodeText, MB, readOwnJson, textEntry, writeEntries } from '../platform/files.ts';
import { cachedFolder } from '../platform/folder-cache.ts';
import { fingerprint } from '../platform/hash.ts';
import type { Sandbox } from '../sandbox/sandbox.ts';
import type { Execution, Limits } from '../sandbox/types.ts';
import { wasStarved } from '../sandbox/waiting.ts';
import { classpathOf, commandFor } from './commands.ts';
import type { Language } from './language-schema.ts';
import type { Placeholders } from './placeholders.ts';
import type { Project } from './project.ts';
import { findToolchain, type Toolchain } from './toolchain.ts';

const BUILD_SECONDS = 30;
const BUILD_MEMORY_MB = 2048;
const BUILD_LIMITS: Limits = {
  cpuMs: BUILD_SECONDS * 1000,
  wallMs: 4 * BUILD_SECONDS * 1000,
  memoryKb: BUILD_MEMORY_MB * 1024,
  outputBytes: 8 * MB,
  diskBytes: 512 * MB,
};
const RECORD = '.tilejudge-build.json';

/** A built submission. */
export interface Program {
  readonly project: Project;
  readonly toolchain: Toolchain;
  readonly folder: string;
  readonly compilerOutput: string;
  /** Set when the first way of building it failed. */
  readonly note?: string;
}

export type Build = { readonly program: Program } | { readonly compilerOutput: string };

type BuildRecord = Pick<Program, 'compilerOutput' | 'note'>;

/** Carries a compiler's output out of the cache's `fill`, which keeps nothing when it throws. */
class CompileFailure extends Error {}

interface Builder {
  readonly sandbox: Sandbox;
  readonly language: Language;
  readonly toolchain: Toolchain;
  readonly signal: AbortSignal | undefined;
}

export function projectFingerprint(
  { files, notes: _notes, used: _used, ...rest }: Project,
  toolchain: Pick<Toolchain, 'identity'>,
): string {
  return fingerprint([rest, files.map(({ path, content }) => [path, fingerprint(content)]), toolchain.identity]);
}

/** Builds in the sandbox, once for each content. A failure is not cached. */
export async function build(project: Project, sandbox: Sandbox, signal?: AbortSignal): Promise<Build> {
  const toolchain = await findToolchain(project.language);
  const builder = { sandbox, language: project.language, toolchain, signal };
  // An unconfined compiler could have read anything, so its builds are kept apart.
  const key = fingerprint([projectFingerprint(project, toolchain), sandbox.isolation === 'none']);
  try {
    const folder = await cachedFolder('builds', key, (draft) => compile(builder, project, draft));
    const record = readOwnJson<BuildRecord>(join(folder, RECORD));
    if (record) return { program: { project, toolchain, folder, ...record } };
    await rm(folder, { recursive: true, force: true });
    throw new JudgeError('The cached build was damaged, and has been removed. Run the command again.');
  } catch (error) {
    if (error instanceof CompileFailure) return { compilerOutput: error.message };
    throw error;
  }
}

/** A name that starts with - or @ would be taken for an option. */
function asArgument(path: string): string {
  return /^[-@]/.test(path) ? `./${path}` : path;
}

async function compile(builder: Builder, project: Project, folder: string): Promise<void> {
  const { language } = builder;
  // The package file keeps Node from looking for one above the folder.
  const hasOwn = project.files.some(({ path }) => path.split('/')[0] === 'package.json');
  await writeEntries(folder, [...(hasOwn ? [] : [textEntry('package.json', '{}')]), ...project.files]);
  const prepared = await prepare(builder, project);
  const copied = language.prepare?.copy;
  if (prepared && copied) await cp(join(prepared, copied), join(folder, copied), { recursive: true });
  const placeholders = {
    entry: asArgument(project.entry),
    sources: project.sources.map(asArgument),
    includes: project.includes,
    main: project.main,
    classpath: classpathOf(project, folder),
    prepared: prepared ? [prepared] : [],
  };
  const record = await climbLadder(builder, folder, placeholders);
  if (copied) await rm(join(folder, copied), { recursive: true, force: true });
  // The box turns chmod into a no-op, so what a linker wrote is not yet executable.
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    if (entry.isFile()) await chmod(join(folder, entry.name), 0o755);
  }
  if (language.extensions.length === 0) await chmod(join(folder, project.entry), 0o755);
  // The program may run as another user. The cache's own permissions keep it private.
  await chmod(folder, 0o755);
  await rm(join(folder, RECORD), { recursive: true, force: true });
  await writeFile(join(folder, RECORD), JSON.stringify(record), { flag: 'wx' });
}

async function climbLadder(builder: Builder, folder: string, placeholders: Placeholders): Promise<BuildRecord> {
  let firstErrors: string | undefined;
  for (const { command, note } of builder.language.build ?? []) {
    const execution = await runStep(builder, command, folder, placeholders);
    const compilerOutput = (execution.stderr + execution.stdout.slice(0, 8192)).replaceAll(`${folder}/`, '');
    if (execution.exitCode === 0 && !execution.breach) return { compilerOutput, note };
    await blameMachine(execution, folder);
    if (execution.breach) {
      const limits = `${BUILD_SECONDS} s, ${BUILD_MEMORY_MB} MB of memory, ${BUILD_LIMITS.diskBytes / MB} MB of files`;
      throw new CompileFailure(
        firstErrors ?? `${compilerOutput}\nThe compiler passed its ${execution.breach} limit (${limits}).`.trim(),
      );
    }
    firstErrors ??=
      compilerOutput || `The compiler failed with ${execution.signal ?? `exit code ${execution.exitCode}`}.`;
  }
  if (firstErrors !== undefined) throw new CompileFailure(firstErrors);
  return { compilerOutput: '' };
}

/** A full disk or a starved compiler is no fault of the source. */
async function blameMachine(execution: Execution, folder: string): Promise<void> {
  const { stderr, breach, signal } = execution;
  const { bavail, bsize } = await statfs(folder);
  const free = bavail * bsize;
  if (
    free < MB ||
    /disk quota exceeded/i.test(stderr) ||
    (free < BUILD_LIMITS.diskBytes && /no space left/i.test(stderr))
  ) {
    throw new JudgeError(`The disk that holds ${folder} is full. Free some space, or set TILEJUDGE_CACHE.`);
  }
  // The box kills only for a breach. Otherwise it is the kernel, when the whole machine is short of memory.
  if (!breach && (signal === 'SIGKILL' || /^\S+: fatal error: Killed signal/m.test(stderr))) {
    throw new JudgeError('The compiler was killed from outside. Is the machine short of memory?');
  }
  if (breach === 'wall' && wasStarved(execution)) throw new JudgeError('The machine was too busy to compile in time.');
}

function runStep(
  builder: Builder,
  template: readonly string[],
  folder: string,
  placeholders: Placeholders,
): Promise<Execution> {
  const { sandbox, language, toolchain, signal } = builder;
  const step = commandFor(language, toolchain, template, {
    ...placeholders,
    build: folder,
    heapMb: String(BUILD_MEMORY_MB),
  });
  const readable = [...step.readable, ...(placeholders.prepared ?? [])];
  return sandbox.runOnce({ ...step, readable, workFolder: folder, limits: BUILD_LIMITS }, '', signal);
}

/** The language's shared work. It only saves time, so a build goes on without it if it fails. */
async function prepare(builder: Builder, project: Project): Promise<string | undefined> {
  const { prepare: recipe } = builder.language;
  if (!recipe) return undefined;
  const when = new RegExp(recipe.when ?? '');
  if (!project.files.some(({ path, content }) => project.sources.includes(path) && when.test(decodeText(content))))
    return undefined;
  return cachedFolder('prepared', fingerprint([recipe, builder.toolchain.identity]), async (draft) => {
    await writeEntries(
      draft,
      Object.entries(recipe.files).map(([path, text]) => textEntry(path, text)),
    );
    const { exitCode, breach } = await runStep(builder, recipe.command, draft, {});
    if (exitCode !== 0 || breach) throw new JudgeError('the shared work failed');
  }).catch(() => undefined);
}
