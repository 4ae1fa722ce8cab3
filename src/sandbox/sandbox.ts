import { availableParallelism } from 'node:os';
import { JudgeError, messageOf } from '../core/errors.ts';
import { ISOLATION_LEVELS, type SandboxOptions } from '../core/options.ts';
import { startBox } from './box-runner.ts';
import { ABILITIES, type Abilities, type Isolation } from './levels.ts';
import { systemPaths } from './system-paths.ts';
import type { Execution, Job, Runner } from './types.ts';
import { startWindowsRunner } from './windows-runner.ts';

/** The level `auto`, which is the default, is the strongest that works, and never `none`. */
export interface SandboxSettings extends SandboxOptions {
  /**
   * Lets `auto` fall back on `none`, with programs run as an unprivileged user. It needs root, and the caller must
   * close its secrets to other users and call `useThrowawayCache`.
   */
  readonly spareUser?: boolean;
}

export interface UnavailableLevel {
  readonly level: Isolation;
  readonly reason: string;
}

/** A pool of runners at one isolation level. */
export class Sandbox {
  readonly isolation: Isolation;
  readonly abilities: Abilities;
  readonly jobs: number;
  /** The stronger levels that were tried first. */
  readonly unavailable: readonly UnavailableLevel[];
  private readonly runners = new Set<Promise<Runner>>();
  private readonly idle: Promise<Runner>[] = [];
  private readonly waiting: (() => void)[] = [];
  private readonly hasSpareUser: boolean;
  private busy = 0;
  private isClosed = false;

  private constructor(
    isolation: Isolation,
    jobs: number,
    unavailable: readonly UnavailableLevel[],
    hasSpareUser: boolean,
  ) {
    this.hasSpareUser = hasSpareUser;
    this.isolation = isolation;
    this.abilities = ABILITIES[isolation];
    this.jobs = jobs;
    this.unavailable = unavailable;
  }

  static async open({
    isolation = 'auto',
    jobs = availableParallelism(),
    spareUser = false,
  }: SandboxSettings = {}): Promise<Sandbox> {
    const unavailable: UnavailableLevel[] = [];
    const automatic = ISOLATION_LEVELS.filter((level) => ABILITIES[level].confines || spareUser);
    for (const level of isolation === 'auto' ? automatic : [isolation]) {
      const sandbox = new Sandbox(level, jobs, unavailable, spareUser);
      const first = sandbox.startRunner();
      try {
        await first;
        sandbox.idle.push(first);
        return sandbox;
      } catch (error) {
        unavailable.push({ level, reason: messageOf(error) });
      }
    }
    throw new JudgeError((option) =>
      [
        'Submissions cannot be isolated here, so nothing was run.',
        ...unavailable.map(({ level, reason }) => `  ${level}: ${reason}`),
        'Use Linux 5.13 or later with Landlock or user namespaces on, for example in Docker, WSL 2 or a virtual machine.',
        `For code that you trust, pass ${option('isolation', 'none')}. To judge your own that way always, set TILEJUDGE_ISOLATION=none.`,
      ].join('\n'),
    );
  }

  /** Lends a runner, once one is free. */
  async use<T>(work: (runner: Runner) => Promise<T>, signal?: AbortSignal): Promise<T> {
    if (this.busy < this.jobs) this.busy++;
    else await new Promise<void>((resolve) => this.waiting.push(resolve));
    try {
      signal?.throwIfAborted();
      if (this.isClosed) throw new JudgeError('the sandbox is closed');
      return await this.lend(this.idle.pop() ?? this.startRunner(), work, signal);
    } finally {
      const next = this.waiting.shift();
      if (next) next();
      else this.busy--;
    }
  }

  async runOnce(job: Job, stdin: string, signal?: AbortSignal): Promise<Execution> {
    const [execution] = await this.use((runner) => runner.run(job, [{ stdin }]), signal);
    return execution;
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all([...this.runners].map((runner) => this.discard(runner)));
  }

  private async lend<T>(
    runner: Promise<Runner>,
    work: (runner: Runner) => Promise<T>,
    signal?: AbortSignal,
  ): Promise<T> {
    const cancel = (): void => void this.discard(runner);
    signal?.addEventListener('abort', cancel);
    try {
      const result = await work(await runner);
      signal?.throwIfAborted();
      this.idle.push(runner);
      return result;
    } catch (error) {
      // After a failure its state is unknown, so the next job gets a new one.
      await this.discard(runner);
      throw signal?.aborted ? signal.reason : error;
    } finally {
      signal?.removeEventListener('abort', cancel);
    }
  }

  private startRunner(): Promise<Runner> {
    const runner = startRunner(this.isolation, this.hasSpareUser);
    this.runners.add(runner);
    return runner;
  }

  private async discard(runner: Promise<Runner>): Promise<void> {
    await runner.then((started) => started.close()).catch(() => undefined);
    this.runners.delete(runner);
  }
}

async function startRunner(level: Isolation, hasSpareUser: boolean): Promise<Runner> {
  if (ABILITIES[level].confines && process.platform !== 'linux') throw new JudgeError('it needs Linux');
  if (process.platform === 'win32') return startWindowsRunner();
  return startBox({ level, systemPaths: systemPaths(), hasSpareUser });
}
