import { accessSync, chmodSync, constants, mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import envPaths from 'env-paths';

/** This file and every bundle that includes it lie two folders below the package. */
export const PACKAGE_ROOT = resolve(fileURLToPath(new URL('../..', import.meta.url)));

const PASSABLE = 0o711;

export function bundlePath(name: string): string {
  return join(PACKAGE_ROOT, 'dist', 'bundles', name);
}

let throwawayCache: string | undefined;

/** From now on the cache is temporary, and other users can reach a build in it if they know its name. */
export function useThrowawayCache(): void {
  throwawayCache = temporaryFolder();
  chmodSync(throwawayCache, PASSABLE);
}

export function cacheRoot(): string {
  if (throwawayCache) return throwawayCache;
  return resolve(process.env.TILEJUDGE_CACHE || envPaths('tilejudge', { suffix: '' }).cache);
}

let temporaryRoot: string | undefined;

/** A private folder that lasts as long as this process. */
export function temporaryFolder(): string {
  if (temporaryRoot === undefined) {
    const root = realpathSync(mkdtempSync(join(tmpdir(), 'tilejudge-')));
    process.once('exit', () => rmSync(root, { recursive: true, force: true }));
    temporaryRoot = root;
  }
  return temporaryRoot;
}

/** A folder of the cache to write in. Where the cache is read-only, a temporary one stands in. */
export function writableCache(name: string): string {
  const create = (root: string): string => {
    const folder = join(root, name);
    // Builds hold other people's code.
    mkdirSync(folder, { recursive: true, mode: throwawayCache ? PASSABLE : 0o700 });
    accessSync(folder, constants.W_OK);
    return realpathSync(folder);
  };
  try {
    return create(cacheRoot());
  } catch {
    return create(temporaryFolder());
  }
}

/** True for `folder` itself too. */
export function isInside(path: string, folder: string): boolean {
  const route = relative(folder, path);
  return route !== '..' && !route.startsWith(`..${sep}`) && !isAbsolute(route);
}
