import { closeSync } from 'node:fs';
import { mkdir, rmdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type Placement, place } from '../placement.ts';
import type { BoxSettings } from '../protocol.ts';
import { Scratch } from '../scratch.ts';
import { isLarger, sizeOf, type TreeSize } from '../trees.ts';
import { type Job, MAX_FILES } from '../types.ts';
import type { Call } from './kernel.ts';
import type { KernelFeatures } from './kernel-features.ts';
import { createRuleset, type Grant, grant, grantOwnProc, LIST, READ, READ_WRITE } from './landlock.ts';
import { buildRoot, mountTmpfs, unmount, WORK_IN_ROOT } from './mounts.ts';
import { HOSTS, type Redirect, redirectInto } from './private-paths.ts';
import { withoutSecrets } from './secrets.ts';

const DEVICES = ['/dev/null', '/dev/zero', '/dev/random', '/dev/urandom'];
const MACHINE_FACTS = ['/proc/cpuinfo', '/proc/meminfo', '/proc/stat', '/sys/devices/system/cpu/online'];

interface Parts {
  readonly job: Job;
  readonly abi: number;
  /** It holds the scratch folder, and the private root if there is one. */
  readonly folder: string;
  readonly root: string | undefined;
  readonly scratch: Scratch;
  readonly writable: readonly string[];
  /** The most that they may hold, with the program's own files. */
  readonly room: TreeSize;
  readonly grants: readonly Grant[];
  readonly redirect: Redirect | undefined;
}

/** One job's view of the file system. */
export class Confinement {
  readonly placement: Placement;
  readonly scratch: Scratch;
  /** Stands in for a private /tmp, where there are no mounts. */
  readonly redirect: Redirect | undefined;
  private readonly parts: Parts;
  private ruleset: number | undefined;

  private constructor(parts: Parts) {
    const { job, root, scratch } = parts;
    this.parts = parts;
    this.scratch = scratch;
    this.redirect = parts.redirect;
    this.placement = root ? place(job, WORK_IN_ROOT, '/tmp') : place(job, scratch.work, scratch.temporary);
  }

  static async create(
    { home, systemPaths, secrets }: BoxSettings,
    features: KernelFeatures,
    job: Job,
  ): Promise<Confinement> {
    const { hasNamespaces, landlockAbi: abi } = features;
    const folder = join(home, 'job');
    const hosts = join(home, 'hosts');
    const root = hasNamespaces ? join(folder, 'root') : undefined;
    const { readable, listable } = withoutSecrets([...systemPaths, ...job.readable], secrets);
    const own = sizeOf(job.programFolder ? [job.programFolder] : []);
    await Promise.all([mkdir(folder), writeFile(hosts, HOSTS)]);
    const room = { bytes: own.bytes + job.limits.diskBytes, files: own.files + MAX_FILES };
    // Twice the limits: a program is stopped for passing them, and this only bounds what it writes meanwhile.
    if (root) mountTmpfs(folder, `size=${2 * room.bytes + own.files * 4096},nr_inodes=${2 * room.files},mode=700`);
    const scratch = await Scratch.create(join(folder, 'scratch'), job.programFolder);
    const writable = [job.workFolder ?? scratch.work, scratch.temporary];
    if (root) await buildRoot(root, [...readable, ...DEVICES, '/proc'], scratch, hosts, job.workFolder);
    const grants = [
      ...[...readable, hosts, ...(root ? ['/proc'] : MACHINE_FACTS)].flatMap((path) => grant(abi, path, READ)),
      ...(root ? [root] : listable).flatMap((path) => grant(abi, path, LIST)),
      ...[...DEVICES, ...writable].flatMap((path) => grant(abi, path, READ_WRITE)),
    ];
    const redirect = root ? undefined : redirectInto(scratch.temporary, hosts, [...readable, ...writable]);
    return new Confinement({ job, abi, folder, root, scratch, writable, room, grants, redirect });
  }

  /** The calls by which the next child locks itself in. */
  entryCalls(): Call[] {
    const { root, abi, grants } = this.parts;
    const enter: Call[] = root ? [['chroot', root]] : [];
    enter.push(['chdir', this.placement.startFolder]);
    if (abi === 0) return enter;
    // Without a private /proc each child adds its own folder there to the ruleset, so it needs a new one.
    if (!root) this.closeRuleset();
    this.ruleset ??= createRuleset(abi, grants);
    return [...enter, ...(root ? [] : grantOwnProc(this.ruleset)), ['landlock_restrict_self', this.ruleset]];
  }

  isOverfull(): boolean {
    const { writable, room } = this.parts;
    return isLarger(sizeOf(writable, room), room);
  }

  async dispose(): Promise<void> {
    const { root, folder, grants } = this.parts;
    this.closeRuleset();
    for (const { descriptor } of grants) closeSync(descriptor);
    if (root) unmount(folder);
    else await this.scratch.remove();
    await rmdir(folder);
  }

  private closeRuleset(): void {
    if (this.ruleset !== undefined) closeSync(this.ruleset);
    this.ruleset = undefined;
  }
}
