import { existsSync, lstatSync, readdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { cacheRoot, isInside, PACKAGE_ROOT } from '../platform/paths.ts';

// Not all of /usr: containers keep their work in /usr/src and /usr/local/src.
const PROGRAM_FOLDERS = /^(s?bin|lib(32|64|x32|exec)?|include|share|.*-linux-.*)$/;
const CONFIGURATION = /^(ld\.so\..*|alternatives|localtime|java.*|crypto-policies|python3.*)$/;

/** The programs, libraries and configuration that any job may read. */
export function systemPaths(): string[] {
  const paths = [
    ...['/', '/usr', '/usr/local'].flatMap((folder) => entriesOf(folder, PROGRAM_FOLDERS)),
    ...entriesOf('/etc', CONFIGURATION),
    '/etc/ssl/openssl.cnf',
    '/nix/store',
  ];
  return withoutSecrets(paths);
}

function entriesOf(folder: string, pattern = /./): string[] {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.filter((name) => pattern.test(name)).map((name) => join(folder, name));
}

/**
 * Leaves out tilejudge itself, which has solvers in it, and its cache. A global install lies inside a toolchain's
 * folder. Access can only be granted, never taken away, so such a folder is replaced by its other entries.
 */
export function withoutSecrets(paths: readonly string[]): string[] {
  const secrets = [PACKAGE_ROOT, cacheRoot()].filter((path) => existsSync(path)).map((path) => realpathSync(path));
  const narrow = (path: string): string[] => {
    if (!existsSync(path)) return [];
    const real = realpathSync(path);
    if (!secrets.some((secret) => isInside(secret, real))) return [path];
    if (secrets.includes(real)) return [];
    // A link is only recreated, and grants nothing.
    return lstatSync(path).isSymbolicLink() ? [path] : entriesOf(path).flatMap(narrow);
  };
  return paths.flatMap(narrow);
}
