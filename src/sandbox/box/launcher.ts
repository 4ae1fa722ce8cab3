import { statSync, writeFileSync } from 'node:fs';
import { constants } from 'node:os';
import { join } from 'node:path';
import type { Breach, Execution, Job } from '../types.ts';
import type { Confinement } from './confinement.ts';
import { type Call, cString, longs, syscall } from './kernel.ts';
import { unlinkedBytes } from './proc.ts';
import { emptyFolder, isEmpty, isOverfull } from './scratch.ts';
import { spawn, stringArray } from './spawn.ts';
import { Streams } from './streams.ts';
import { isJudgeGone, TICK_MS } from './ticks.ts';
import { TRACE_ME, Tracer } from './tracer.ts';
import type { Usage } from './usage.ts';

const RLIMIT = { fileSize: 1, stack: 3, core: 4, openFiles: 7 } as const;
const MAX_OPEN_FILES = 256;
/** A core limit of 1, unlike 0, also stops a crash reporter from being started. */
const NO_CORE = 1;
const NO_CAPABILITIES: Call = ['capset', Uint32Array.of(0x20080522, 0), new Uint32Array(6)];
/** How much of an output that is over its limit is kept, to show. */
const SAMPLE_BYTES = 4096;
const SIGNAL_NAMES = new Map(
  Object.entries(constants.signals)
    .reverse()
    .map(([name, number]) => [number, name]),
);

/** No more than the hard limit that the judge was started under. */
function allowed(resource: number, wanted: number): number {
  const current = new BigUint64Array(2);
  syscall('prlimit64', 0, resource, 0, current);
  return Math.min(Math.ceil(wanted), Number(current[1]));
}

function setLimit(resource: number, wanted: number): Call {
  const limit = allowed(resource, wanted);
  return ['prlimit64', 0, resource, longs(limit, limit)];
}

/** Runs one job, on one input after another. */
export class Launcher {
  private readonly job: Job;
  private readonly confinement: Confinement;
  private readonly lastCalls: readonly Call[];
  private readonly stackKb: number;

  constructor(job: Job, confinement: Confinement) {
    this.job = job;
    this.confinement = confinement;
    const { workFolder } = confinement;
    const environment = Object.entries({ HOME: workFolder, TMPDIR: workFolder, ...job.environment });
    this.stackKb = allowed(RLIMIT.stack, job.limits.memoryKb * 1024) / 1024;
    this.lastCalls = [
      setLimit(RLIMIT.stack, this.stackKb * 1024),
      setLimit(RLIMIT.fileSize, Math.max(job.limits.diskBytes, job.limits.outputBytes) + 1),
      setLimit(RLIMIT.core, NO_CORE),
      setLimit(RLIMIT.openFiles, MAX_OPEN_FILES),
      NO_CAPABILITIES,
      [
        'execve',
        cString(job.command[0]),
        stringArray(job.command),
        stringArray(environment.map((pair) => pair.join('='))),
      ],
    ];
  }

  run(input: string): Execution {
    const { job, confinement } = this;
    if (job.inputFile) writeFileSync(join(confinement.workFolder, job.inputFile), input);
    const streams = new Streams(input);
    try {
      const calls: Call[] = [
        TRACE_ME,
        ['setsid'],
        ...streams.redirections(),
        ...confinement.entryCalls(),
        ...this.lastCalls,
      ];
      const started = performance.now();
      return this.supervise(new Tracer(spawn(calls, job.command[0])), streams, started);
    } finally {
      streams.close();
    }
  }

  private supervise(tracer: Tracer, streams: Streams, started: number): Execution {
    const { limits } = this.job;
    const { usage } = tracer;
    let waitedMs: number | null = null;
    let checkedAt = started;
    while (tracer.step()) {
      const now = performance.now();
      if (now - checkedAt < TICK_MS / 2 || tracer.ending || tracer.breach) continue;
      if (isJudgeGone()) tracer.stop(null);
      usage.sample(limits.memoryKb);
      const breach = this.breachOf(usage.peakKb, streams.sizes(), true) ?? this.runningBreach(usage, now - started);
      if (breach === 'wall') waitedMs = usage.waitedMs;
      if (breach) tracer.stop(breach);
      checkedAt = performance.now();
    }
    const { ending } = tracer;
    if (!ending) throw new Error('the program was lost');
    const sizes = streams.sizes();
    const hasFiles = !isEmpty(this.confinement.workFolder);
    const breach = tracer.breach ?? this.breachOf(usage.peakKb, sizes, hasFiles);
    if (hasFiles && !this.job.workFolder) emptyFolder(this.confinement.workFolder);
    return {
      breach,
      exitCode: ending.exitCode,
      signal: ending.signal === null ? null : (SIGNAL_NAMES.get(ending.signal) ?? `signal ${ending.signal}`),
      wasKilledFromOutside: ending.wasKilledFromOutside,
      cpuMs: Math.max(usage.cpuMs, ending.cpuMs),
      wallMs: ending.at - started,
      waitedMs,
      waitedForDisk: ending.waitedForDisk,
      stackKb: this.stackKb,
      memoryKb: usage.peakKb,
      stdout: streams.stdout(sizes.stdout > limits.outputBytes ? SAMPLE_BYTES : sizes.stdout),
      stderr: streams.stderr(sizes.stderr),
    };
  }

  /** The limits that only a running program can break. */
  private runningBreach(usage: Usage, wallMs: number): Breach | null {
    const { limits } = this.job;
    if (usage.cpuMs > limits.cpuMs) return 'cpu';
    if (wallMs > limits.wallMs) return 'wall';
    return unlinkedBytes(usage.processes, statSync(this.confinement.workFolder).dev) > limits.diskBytes ? 'disk' : null;
  }

  private breachOf(peakKb: number, sizes: { stdout: number; stderr: number }, mayHaveFiles: boolean): Breach | null {
    const { memoryKb, outputBytes, diskBytes } = this.job.limits;
    if (peakKb > memoryKb) return 'memory';
    if (sizes.stdout > outputBytes) return 'output';
    if (sizes.stderr > diskBytes || (mayHaveFiles && isOverfull(this.confinement.workFolder, diskBytes))) return 'disk';
    return null;
  }
}
