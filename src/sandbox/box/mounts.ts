import { closeSync, lstatSync, mkdirSync, openSync, readlinkSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { AT_FDCWD, attempt, longs, syscall } from './kernel.ts';

const MS_NOSUID = 2;
const MS_NODEV = 4;
const MS_BIND = 0x1000;
const MS_REC = 0x4000;
const MNT_DETACH = 2;
const AT_RECURSIVE = 0x8000;
const MOUNT_ATTR_RDONLY = 1;

export function mountTmpfs(folder: string, options: string): void {
  mkdirSync(folder, { recursive: true });
  syscall('mount', 'tmpfs', folder, 'tmpfs', MS_NOSUID | MS_NODEV, options);
}

export function unmount(folder: string): void {
  attempt('umount2', folder, MNT_DETACH);
}

/** Fills `root` with nothing but these paths, each where it is outside. */
export function buildRoot(root: string, readable: readonly string[], devices: readonly string[], work: string): void {
  mountTmpfs(root, 'size=1m,mode=755');
  // Parents first, so that no mount hides another.
  for (const path of [...readable, ...devices, '/proc'].sort()) bind(path, join(root, path));
  symlinkSync('/proc/self/fd', join(root, 'dev/fd'));
  ['stdin', 'stdout', 'stderr'].forEach((name, descriptor) => {
    symlinkSync(`/proc/self/fd/${descriptor}`, join(root, 'dev', name));
  });
  const writable = [join(root, 'dev/shm'), join(root, work)];
  for (const target of writable) mkdirSync(target, { recursive: true });
  const readOnly = longs(MOUNT_ATTR_RDONLY, 0, 0, 0);
  syscall('mount_setattr', AT_FDCWD, root, AT_RECURSIVE, readOnly, readOnly.byteLength);
  for (const target of writable) bind(work, target);
}

function bind(source: string, target: string): void {
  const kind = lstatSync(source, { throwIfNoEntry: false });
  if (!kind) return;
  if (!lstatSync(target, { throwIfNoEntry: false })) {
    mkdirSync(kind.isDirectory() ? target : dirname(target), { recursive: true });
    if (kind.isSymbolicLink()) symlinkSync(readlinkSync(source), target);
    else if (!kind.isDirectory()) closeSync(openSync(target, 'wx'));
  }
  if (!kind.isSymbolicLink()) syscall('mount', source, target, 0, MS_BIND | MS_REC);
}
