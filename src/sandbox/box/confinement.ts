import { closeSync, lstatSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { BoxSettings } from '../protocol.ts';
import { type Job, MAX_FILES } from '../types.ts';
import { attempt, type Call } from './kernel.ts';
import { createRuleset, type Grant, grant, grantOwnProc, READ, READ_WRITE } from './landlock.ts';
import { buildRoot, mountTmpfs, unmount } from './mounts.ts';
import { AT_REMOVEDIR, emptyFolder } from './scratch.ts';

const DEVICES = ['/dev/null', '/dev/zero', '/dev/random', '/dev/urandom'];
const MACHINE_FACTS = ['/proc/cpuinfo', '/proc/meminfo', '/proc/stat', '/sys/devices/system/cpu/online'];

/** One job's view of the file system. */
export class Confinement {
  readonly workFolder: string;
  private readonly abi: number;
  private readonly folder: string;
  private readonly root: string | undefined;
  private readonly grants: readonly Grant[];
  private ruleset: number | undefined;

  constructor({ level, home, systemPaths }: BoxSettings, abi: number, job: Job) {
    this.abi = abi;
    this.folder = join(home, 'job');
    this.workFolder = job.workFolder ?? join(this.folder, 'scratch');
    const readable = [...new Set([...systemPaths, ...job.readable])];
    mkdirSync(this.folder);
    if (level === 'namespaces') {
      // Twice the limits: a program is stopped for passing them, and this only bounds what it writes meanwhile.
      mountTmpfs(this.folder, `size=${2 * job.limits.diskBytes},nr_inodes=${2 * MAX_FILES},mode=700`);
      this.root = join(this.folder, 'root');
    }
    mkdirSync(this.workFolder, { recursive: true });
    if (this.root) buildRoot(this.root, readable, DEVICES, this.workFolder);
    // A link is not followed: what it points to is readable only if that is listed too.
    const granted = readable.filter((path) => !lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink());
    this.grants = [
      ...[...granted, ...(this.root ? ['/proc'] : MACHINE_FACTS)].flatMap((path) => grant(abi, path, READ)),
      ...[...DEVICES, this.workFolder].flatMap((path) => grant(abi, path, READ_WRITE)),
    ];
  }

  /** The calls by which the next child locks itself in. */
  entryCalls(): Call[] {
    const enter: Call[] = this.root ? [['chroot', this.root]] : [];
    enter.push(['chdir', this.workFolder]);
    if (this.abi === 0) return enter;
    // Without a private /proc each child adds its own folder there to the ruleset, so it needs a new one.
    if (!this.root) this.closeRuleset();
    this.ruleset ??= createRuleset(this.abi, this.grants);
    return [...enter, ...(this.root ? [] : grantOwnProc(this.ruleset)), ['landlock_restrict_self', this.ruleset]];
  }

  dispose(): void {
    this.closeRuleset();
    for (const { descriptor } of this.grants) closeSync(descriptor);
    if (this.root) unmount(this.folder);
    else emptyFolder(this.folder);
    attempt('unlinkat', 0, this.folder, AT_REMOVEDIR);
  }

  private closeRuleset(): void {
    if (this.ruleset !== undefined) closeSync(this.ruleset);
    this.ruleset = undefined;
  }
}
