// For a root judge on a kernel with no isolation: file permissions still keep an unprivileged user out.
import { randomInt } from 'node:crypto';
import { chmodSync, lchownSync, lstatSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import which from 'which';
import { JudgeError } from '../../core/errors.ts';
import { sendSignal } from '../signals.ts';
import { entriesOf } from '../trees.ts';
import { type Limits, MAX_LIVE_TASKS } from '../types.ts';

/** Above the ids that accounts get, and within the 65,536 that a container usually maps. */
const SPARE_IDS = [60_600, 61_100] as const;
const MAX_TRIES = 200;
const SWEEP_PAUSE_MS = 10;

/** A user and group id that has no account and no process. It runs one job at a time. */
export class SpareUser {
  readonly id: number;

  private constructor(id: number) {
    this.id = id;
  }

  static async claim(): Promise<SpareUser> {
    if (process.platform !== 'linux' || process.getuid?.() !== 0) throw new JudgeError('it needs root, on Linux');
    const accounts = readFileSync('/etc/passwd', 'utf8') + readFileSync('/etc/group', 'utf8');
    for (let tries = 0; tries < MAX_TRIES; tries++) {
      const id = randomInt(...SPARE_IDS);
      if (!accounts.includes(`:${id}:`) && (await reserve(id)) && processesOf(id).length === 0)
        return new SpareUser(id);
    }
    throw new JudgeError('no user id is free');
  }

  /** `command` as this user, with the limits that need no tracer, and with set-user-id programs disarmed. */
  commandFor(command: readonly string[], { diskBytes }: Limits): string[] {
    const resources = [`--nproc=${MAX_LIVE_TASKS}`, `--fsize=${diskBytes}`];
    const identity = [`--reuid=${this.id}`, `--regid=${this.id}`, '--clear-groups', '--no-new-privs'];
    return [which.sync('setpriv'), ...identity, '--', which.sync('prlimit'), ...resources, '--', ...command];
  }

  /** Gives it these folders for the length of `work`, and then ends whatever it left running. */
  async occupy<T>(folders: readonly string[], work: () => T): Promise<T> {
    for (const folder of folders) this.handOver(Buffer.from(folder));
    try {
      return work();
    } finally {
      await this.endProcesses();
      for (const folder of folders) this.takeBack(Buffer.from(folder));
    }
  }

  /** A folder goes last, so that nothing in it can be swapped for a link on the way. */
  private handOver(path: Buffer): void {
    const stats = lstatSync(path);
    if (stats.isDirectory()) for (const child of entriesOf(path)) this.handOver(child);
    // An earlier step may have made a hard link to a file of root's.
    if (stats.isDirectory() || stats.nlink === 1) lchownSync(path, this.id, this.id);
  }

  /** A folder goes first, for the same reason. All stays readable, since a build is run later. */
  private takeBack(path: Buffer): void {
    const stats = lstatSync(path);
    if (stats.uid !== this.id) return;
    lchownSync(path, 0, 0);
    if (!stats.isSymbolicLink()) chmodSync(path, 0o755);
    if (stats.isDirectory()) for (const child of entriesOf(path)) this.takeBack(child);
  }

  /** All are stopped before any is killed, so that none forks into the room that a death makes. */
  private async endProcesses(): Promise<void> {
    for (let tries = 0; tries < MAX_TRIES; tries++) {
      const found = processesOf(this.id);
      if (found.length === 0) return;
      for (const pid of found) sendSignal(pid, 'SIGSTOP');
      for (const pid of processesOf(this.id)) sendSignal(pid, 'SIGKILL');
      await sleep(SWEEP_PAUSE_MS);
    }
    throw new JudgeError('The program left processes that could not be ended.');
  }
}

/** If memory runs out, the kernel should kill this process and not the judge. */
export function sacrificeFirst(pid: number): void {
  try {
    writeFileSync(`/proc/${pid}/oom_score_adj`, '1000');
  } catch {
    // It has ended, or this kernel has no such setting.
  }
}

/** Keeps other judges off this id. An abstract socket's name is exclusive, and is freed when its process dies. */
function reserve(id: number): Promise<boolean> {
  return new Promise((resolve) => {
    createServer((peer) => peer.destroy())
      .on('error', () => resolve(false))
      .listen(`\0tilejudge-user-${id}`, () => resolve(true))
      .unref();
  });
}

function processesOf(uid: number): number[] {
  const isOwned = (pid: number): boolean => {
    try {
      const status = readFileSync(`/proc/${pid}/status`, 'utf8');
      // A zombie with several threads is still running.
      const isDead = /^State:\s+Z/m.test(status) && !/^Threads:\s+(?!1$)\d/m.test(status);
      return !isDead && Number(/^Uid:\s+(\d+)/m.exec(status)?.[1]) === uid;
    } catch {
      return false;
    }
  };
  return readdirSync('/proc').map(Number).filter(Number.isInteger).filter(isOwned);
}
