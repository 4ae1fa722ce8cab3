import { cp, mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { cachedFolder, findCachedFolder } from '../platform/folder-cache.ts';
import { fingerprint } from '../platform/hash.ts';
import { readSealed, SEAL_FILE, seal } from '../platform/seal.ts';
import { type Compilation, compile } from './compile.ts';
import { workingExtras } from './extras.ts';
import type { Host } from './host.ts';
import { type Project, projectFingerprint } from './project.ts';
import { withBuildFolder } from './step.ts';
import type { Toolchain } from './toolchain.ts';

const COPY = { recursive: true, verbatimSymlinks: true } as const;

/** A built submission. */
export interface Program extends Pick<Compilation, 'compilerOutput' | 'note'> {
  readonly project: Project;
  readonly toolchain: Toolchain;
  readonly folder: string;
}

export type Build = { readonly program: Program } | { readonly compilerOutput: string; readonly allErrors: string };

/**
 * Builds in the sandbox, once for each content; a failure is not cached. The program lasts as long as `work`. It is a
 * checked copy outside the cache, so nothing that happens to the cache can change a verdict.
 */
export async function withBuild<T>(
  project: Project,
  { sandbox, toolchains }: Host,
  { signal, isCached = true }: { signal?: AbortSignal; isCached?: boolean },
  work: (build: Build) => Promise<T>,
): Promise<T> {
  const toolchain = await toolchains.find(project.language);
  const builder = { sandbox, language: project.language, toolchain, signal };
  const extras = await workingExtras(builder);
  // An unconfined compiler could have read anything, so its builds are kept apart.
  const key = fingerprint([projectFingerprint(project), toolchain.identity, extras, sandbox.abilities.confines]);
  return withBuildFolder(async (folder) => {
    const kept = isCached ? await copyFromCache(key, folder) : undefined;
    const compilation = kept ?? (await compile(builder, project, folder, extras));
    const { isBuilt, compilerOutput, note, allErrors = compilerOutput } = compilation;
    if (isBuilt && isCached && !kept) await copyToCache(key, folder, compilation);
    return work(
      isBuilt ? { program: { project, toolchain, folder, compilerOutput, note } } : { compilerOutput, allErrors },
    );
  });
}

/** A damaged build is removed, and counts as none. */
async function copyFromCache(key: string, folder: string): Promise<Compilation | undefined> {
  const cached = await findCachedFolder('builds', key);
  if (!cached) return undefined;
  const compilation = await cp(cached, folder, COPY).then(
    () => readSealed<Compilation>(folder),
    () => undefined,
  );
  if (compilation) {
    await rm(join(folder, SEAL_FILE));
    return compilation;
  }
  await rm(cached, { recursive: true, force: true }).catch(() => undefined);
  await rm(folder, { recursive: true });
  await mkdir(folder, 0o700);
  return undefined;
}

/** The cache only saves time, so a failure to write it is no failure of the build. */
async function copyToCache(key: string, folder: string, compilation: Compilation): Promise<void> {
  await seal(folder, compilation);
  await cachedFolder('builds', key, (draft) => cp(folder, draft, COPY)).catch(() => undefined);
  await rm(join(folder, SEAL_FILE));
}
