import type { Invocation } from '../core/invocation.ts';

export interface Limits {
  readonly cpuMs: number;
  readonly wallMs: number;
  /** Resident memory of all processes together. It is the stack limit too. */
  readonly memoryKb: number;
  readonly outputBytes: number;
  /** All the files that it adds, and standard error on its own. */
  readonly diskBytes: number;
}

/** A command and what it may touch. Compilers and submissions are run alike. */
export interface Job {
  /** The first word is an absolute path. */
  readonly command: readonly string[];
  readonly environment: Readonly<Record<string, string>>;
  /** Paths that it may read, beyond the system's programs and libraries. */
  readonly readable: readonly string[];
  /** Each run works in a fresh, writable copy of this folder. In the command and environment, its path means the copy's. */
  readonly programFolder?: string;
  /** Or else a folder to work in and keep. */
  readonly workFolder?: string;
  /** Where a run starts, from the folder that it works in. */
  readonly startFolder?: string;
  readonly limits: Limits;
}

export type Breach = 'cpu' | 'wall' | 'memory' | 'output' | 'disk' | 'tasks' | 'outside-signal';

/** What happened in one run: facts, and no verdict. A figure that could not be measured is null. */
export interface Execution {
  /** The limit that the run broke. */
  readonly breach: Breach | null;
  readonly exitCode: number | null;
  readonly signal: string | null;
  /** One of its processes got SIGKILL from neither the box nor the program, as when the machine runs out of memory. */
  readonly wasKilledFromOutside?: boolean;
  /** It asked for more memory at once than the machine has. Undefined at a level that cannot tell. */
  readonly wasRefusedMemory?: boolean;
  /** It tried to listen on a kind of socket that this level cannot keep to its own processes. */
  readonly wasRefusedSocket?: boolean;
  readonly cpuMs: number | null;
  readonly wallMs: number;
  /** After a `wall` breach: how long it was ready to run while the processors were busy. */
  readonly waitedMs: number | null;
  readonly waitedForDisk?: boolean;
  readonly memoryKb: number | null;
  /** The stack that it was allowed: the memory limit, unless the judge's own hard limit is lower. */
  readonly stackKb?: number;
  readonly stdout: string;
  /** Its start and its end. */
  readonly stderr: string;
  /** Those of the files to collect that the run left. */
  readonly files?: Readonly<Record<string, string>>;
}

/** Runs one job at a time. */
export interface Runner {
  /** Runs the job for each invocation in turn. It may stop early, after one run or more; ask again for the rest. */
  run(job: Job, invocations: readonly Invocation[]): Promise<Execution[]>;
  /** Ends the run in progress, and all that it started. */
  close(): Promise<void>;
}

export const MAX_LIVE_TASKS = 256;
export const MAX_PROCESSES = 2000;
export const MAX_FILES = 4096;
