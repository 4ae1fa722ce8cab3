import { statSync } from 'node:fs';
import type { Invocation } from '../../core/invocation.ts';
import type { Launcher } from '../serve.ts';
import { signalName } from '../signals.ts';
import type { Breach, Execution, Job } from '../types.ts';
import type { Confinement } from './confinement.ts';
import { type Call, cString } from './kernel.ts';
import type { KernelFeatures } from './kernel-features.ts';
import { unlinkedBytes } from './proc.ts';
import { Questions } from './questions.ts';
import { hardLimit, RLIMIT, setLimit } from './resources.ts';
import { PATH_RULES } from './rules.ts';
import { filterCall } from './seccomp.ts';
import { spawn, stringArray } from './spawn.ts';
import { Streams } from './streams.ts';
import { isJudgeGone, TICK_MS, whileTicking } from './ticks.ts';
import { TRACE_ME, Tracer } from './tracer.ts';

const MAX_OPEN_FILES = 256;
/** A core limit of 1, unlike 0, also stops a crash reporter from being started. */
const NO_CORE = 1;
const NO_CAPABILITIES: Call = ['capset', Uint32Array.of(0x20080522, 0), new Uint32Array(6)];
/** How much of an output that is over its limit is kept, to show. */
const SAMPLE_BYTES = 4096;

export class ConfinedLauncher implements Launcher {
  private readonly job: Job;
  private readonly confinement: Confinement;
  private readonly features: KernelFeatures;
  private readonly lastCalls: readonly Call[];
  private readonly environment: Buffer;
  private readonly stackKb: number;
  /**
   * Without mounts, a private /tmp takes a look at every path, which doubles an interpreter's start. So only a program
   * that has shown a need for one gets this filter, and the run that showed it is made again.
   */
  private pathFilter: Call | undefined;

  constructor(job: Job, confinement: Confinement, features: KernelFeatures) {
    this.job = job;
    this.confinement = confinement;
    this.features = features;
    this.environment = stringArray(Object.entries(confinement.placement.environment).map((pair) => pair.join('=')));
    this.stackKb = Math.min(job.limits.memoryKb, hardLimit(RLIMIT.stack) / 1024);
    this.lastCalls = [
      // The program may ask for more, since the limit on memory holds its stack too.
      setLimit(RLIMIT.stack, this.stackKb * 1024, Number.POSITIVE_INFINITY),
      setLimit(RLIMIT.fileSize, Math.max(job.limits.diskBytes, job.limits.outputBytes) + 1),
      setLimit(RLIMIT.core, NO_CORE),
      setLimit(RLIMIT.openFiles, MAX_OPEN_FILES),
      NO_CAPABILITIES,
    ];
  }

  async run(invocation: Invocation): Promise<Execution> {
    const { confinement } = this;
    await confinement.scratch.provide(this.job, invocation);
    const questions = new Questions(this.features, confinement.redirect);
    const execution = confinement.scratch.collect(this.job, invocation, this.runOnce(invocation, questions));
    if (questions.hasWritten) await confinement.scratch.restore(questions.mayHaveMapped);
    // An error may have come from a file that it saw in the machine's /tmp, and could not open.
    const needsRedirect = questions.hasRedirected || (execution.exitCode ?? 0) > 0;
    if (!needsRedirect || !confinement.redirect || this.job.workFolder || this.pathFilter) return execution;
    this.pathFilter = filterCall(PATH_RULES);
    return this.run(invocation);
  }

  private runOnce({ stdin, args = [] }: Invocation, questions: Questions): Execution {
    const { confinement } = this;
    const { command } = confinement.placement;
    const streams = new Streams(stdin);
    try {
      const calls: Call[] = [
        TRACE_ME,
        ['setsid'],
        ...streams.redirections(),
        ...confinement.entryCalls(),
        ...(this.pathFilter ? [this.pathFilter] : []),
        ...this.lastCalls,
        ['execve', cString(command[0]), stringArray([...command, ...args]), this.environment],
      ];
      const started = performance.now();
      const tracer = new Tracer(spawn(calls, command[0]), questions);
      return whileTicking(() => this.supervise(tracer, streams, started));
    } finally {
      streams.close();
    }
  }

  dispose(): Promise<void> {
    return this.confinement.dispose();
  }

  private supervise(tracer: Tracer, streams: Streams, started: number): Execution {
    const { limits } = this.job;
    const { usage, questions } = tracer;
    let waitedMs: number | null = null;
    let checkAt = started + TICK_MS / 2;
    while (tracer.step()) {
      const now = performance.now();
      if (now < checkAt || tracer.ending || tracer.breach) continue;
      if (isJudgeGone()) tracer.stop(null);
      usage.sample(limits.memoryKb);
      const breach = this.sizeBreach(tracer, streams) ?? this.runningBreach(tracer, now - started);
      if (breach === 'wall') waitedMs = usage.waitedMs;
      if (breach) tracer.stop(breach);
      // A program that waits for the tracer waits through a check too, so checks get at most half of the time.
      const after = performance.now();
      checkAt = after + Math.max(TICK_MS / 2, after - now);
    }
    const { ending } = tracer;
    if (!ending) throw new Error('the program was lost');
    const sizes = streams.sizes();
    return {
      breach: tracer.breach ?? this.sizeBreach(tracer, streams),
      exitCode: ending.exitCode,
      signal: signalName(ending.signal),
      wasKilledFromOutside: tracer.wasKilledFromOutside,
      wasRefusedMemory: questions.wasRefusedMemory,
      wasRefusedSocket: questions.wasRefusedSocket,
      cpuMs: Math.max(usage.cpuMs, ending.cpuMs),
      wallMs: ending.at - started,
      waitedMs,
      waitedForDisk: ending.waitedForDisk,
      stackKb: this.stackKb,
      memoryKb: usage.peakKb,
      stdout: streams.stdout(sizes.stdout > limits.outputBytes ? SAMPLE_BYTES : sizes.stdout),
      stderr: this.confinement.placement.shorten(streams.stderr(sizes.stderr)),
    };
  }

  /** The limits that only a running program can break. */
  private runningBreach({ usage, questions }: Tracer, wallMs: number): Breach | null {
    const { limits, workFolder } = this.job;
    if (usage.cpuMs > limits.cpuMs) return 'cpu';
    if (wallMs > limits.wallMs) return 'wall';
    if (!questions.hasWritten) return null;
    const { dev } = statSync(workFolder ?? this.confinement.scratch.work);
    return unlinkedBytes(usage.processes, dev) > limits.diskBytes ? 'disk' : null;
  }

  private sizeBreach({ usage, questions }: Tracer, streams: Streams): Breach | null {
    const { memoryKb, outputBytes, diskBytes } = this.job.limits;
    const sizes = streams.sizes();
    if (usage.peakKb > memoryKb) return 'memory';
    if (sizes.stdout > outputBytes) return 'output';
    if (sizes.stderr > diskBytes || (questions.hasWritten && this.confinement.isOverfull())) return 'disk';
    return null;
  }
}
