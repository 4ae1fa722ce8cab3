import { chmodSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Invocation } from '../../core/invocation.ts';
import { type Placement, place } from '../placement.ts';
import { Scratch } from '../scratch.ts';
import type { Launcher } from '../serve.ts';
import { sendSignal, signalName } from '../signals.ts';
import type { Execution, Job } from '../types.ts';
import { Pipe } from './pipe.ts';
import { ADOPTS_ORPHANS, makePipe, maxStackKb, reap, spawnGroup } from './posix.ts';
import { type SpareUser, sacrificeFirst } from './spare-user.ts';
import { supervise } from './supervise.ts';

/** Its arguments: the folder of the streams, the folder to start in, the stack in kB, and the command. */
const START = `streams=$1
start() {
  exec <"$streams/input" >"$streams/stdout" 2>"$streams/stderr"
  trap ': >"$streams/unstarted"' EXIT
  cd "$2" && ulimit -c 0 && ulimit -S -s "$3" && shift 3 && exec "$@"
}`;

/**
 * Linux starts a child's peak memory at the size of its parent. So there the program is a child of the small shell,
 * which ends and leaves it to us. It cannot end before the shell does, since it waits for us to open its pipes.
 */
const SCRIPT = `${START}\nstart "$@"${ADOPTS_ORPHANS ? ' & echo $! >"$streams/pid"' : ''}`;

export class PlainLauncher implements Launcher {
  private readonly job: Job;
  private readonly scratch: Scratch;
  private readonly streams: string;
  private readonly user: SpareUser | undefined;
  private readonly placement: Placement;
  private readonly stackKb: number;

  private constructor(job: Job, scratch: Scratch, streams: string, user: SpareUser | undefined) {
    this.job = job;
    this.scratch = scratch;
    this.streams = streams;
    this.user = user;
    this.placement = place(job, scratch.work, scratch.temporary);
    this.stackKb = Math.min(job.limits.memoryKb, maxStackKb());
  }

  static async create(job: Job, home: string, user: SpareUser | undefined): Promise<PlainLauncher> {
    return new PlainLauncher(job, await Scratch.create(join(home, 'job'), job.programFolder), join(home, 'io'), user);
  }

  async run(invocation: Invocation): Promise<Execution> {
    const { job, scratch, user } = this;
    await scratch.provide(job, invocation);
    try {
      this.makeStreams(invocation.stdin);
      const folders = [job.workFolder ?? scratch.work, scratch.temporary];
      const execute = (): Execution => this.execute(invocation);
      return scratch.collect(job, invocation, await (user ? user.occupy(folders, execute) : execute()));
    } finally {
      rmSync(this.streams, { recursive: true, force: true });
      await scratch.restore();
    }
  }

  dispose(): Promise<void> {
    return this.scratch.remove();
  }

  /** They are new for each run, so that a process that outlived an earlier one cannot write to them. */
  private makeStreams(input: string): void {
    mkdirSync(this.streams, 0o700);
    const paths = ['input', 'stdout', 'stderr'].map((name) => join(this.streams, name));
    writeFileSync(paths[0], input);
    for (const path of paths.slice(1)) makePipe(path);
    // Another user may reopen them through /dev, though their folder is closed.
    for (const path of paths) chmodSync(path, 0o666);
  }

  private execute({ args = [] }: Invocation): Execution {
    const { job, placement, streams, stackKb, user } = this;
    const { limits } = job;
    const command = user?.commandFor(placement.command, limits) ?? placement.command;
    const words = ['/bin/sh', '-c', SCRIPT, 'sh', streams, placement.startFolder, String(stackKb), ...command, ...args];
    const started = performance.now();
    const group = spawnGroup(words, { ...placement.environment, PATH: `${process.env.PATH}` });
    const pipes: Pipe[] = [];
    try {
      if (ADOPTS_ORPHANS) reap(group, true);
      const main = ADOPTS_ORPHANS ? Number(readFileSync(join(streams, 'pid'), 'utf8')) : group;
      if (user) sacrificeFirst(main);
      pipes.push(new Pipe(join(streams, 'stdout'), limits.outputBytes));
      pipes.push(new Pipe(join(streams, 'stderr'), limits.diskBytes));
      const [stdout, stderr] = pipes;
      const { signal, ...facts } = supervise({ group, main, started, stdout, stderr }, limits);
      const errors = placement.shorten(stderr.ends());
      if (existsSync(join(streams, 'unstarted'))) throw new Error(`cannot start the program: ${errors.trim()}`);
      return { ...facts, signal: signalName(signal), stackKb, stdout: stdout.whole(), stderr: errors };
    } finally {
      sendSignal(-group, 'SIGKILL');
      for (const pipe of pipes) pipe.close();
      while (reap(-1, false));
    }
  }
}
