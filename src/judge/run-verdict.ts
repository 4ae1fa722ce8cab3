import { grouped } from '../core/wording.ts';
import { MB } from '../platform/files.ts';
import { timeOf } from '../results/verdicts.ts';
import { type Execution, MAX_FILES, MAX_LIVE_TASKS, MAX_PROCESSES } from '../sandbox/types.ts';
import type { Language } from '../submission/language-schema.ts';
import { SCRATCH_MB, type TestLimits } from './limits.ts';

export interface RunFailure {
  readonly verdict: 'TLE' | 'MLE' | 'OLE' | 'RE';
  readonly message: string;
  /** It broke no limit, and only ended badly. */
  readonly isExit?: boolean;
  readonly isIdle?: boolean;
}

const SIGNAL_CAUSES: Readonly<Record<string, string>> = {
  SIGSEGV: 'an index out of range, a bad pointer, or recursion that went too deep',
  SIGBUS: 'a bad memory access',
  SIGFPE: 'a division by zero',
  SIGABRT: 'a failed assertion or an uncaught exception',
  SIGILL: 'often a function that ends without returning a value',
  SIGTRAP: 'often a function that ends without returning a value',
};

function seconds(ms: number): string {
  return `${Number((ms / 1000).toFixed(3))} s`;
}

/** A request that is refused uses no memory, so only the runtime's own report shows that it ended the program. */
function ranOutOfMemory(execution: Execution, { outOfMemory, hasSystemHeap }: Language): boolean {
  const { exitCode, breach, stderr, wasRefusedMemory } = execution;
  if (exitCode === 0 || breach !== null || !outOfMemory) return false;
  return !(hasSystemHeap && wasRefusedMemory === false) && new RegExp(outOfMemory).test(stderr);
}

/** What went wrong with a run, whatever it printed. Memory comes first, since running out of it causes crashes. */
export function runFailure(
  execution: Execution,
  { timeMs, box }: TestLimits,
  language: Language,
): RunFailure | undefined {
  const { breach, exitCode, signal, cpuMs } = execution;
  if (breach === 'memory' || ranOutOfMemory(execution, language)) {
    return {
      verdict: 'MLE',
      message: `The program needed more than its ${Math.round(box.memoryKb / 1024)} MB of memory.`,
    };
  }
  if (breach === 'output') {
    return { verdict: 'OLE', message: `The program printed more than ${box.outputBytes / MB} MB.` };
  }
  if (breach === 'disk' || signal === 'SIGXFSZ') {
    const message = `The program wrote over ${SCRATCH_MB} MB to standard error or to files, or made over ${grouped(MAX_FILES)} files or a folder tree too deep to read.`;
    return { verdict: 'OLE', message };
  }
  if (breach === 'tasks') {
    const message = `The program had over ${MAX_LIVE_TASKS} processes and threads at once, or over ${grouped(MAX_PROCESSES)} processes in all.`;
    return { verdict: 'RE', message };
  }
  if (breach === 'outside-signal')
    return { verdict: 'RE', message: 'The program tried to signal a process that is not its own.' };
  if (breach === 'cpu' || timeOf(execution) > timeMs || (breach === 'wall' && cpuMs === null)) {
    const fate = breach ? 'was stopped after' : 'took';
    const clock = cpuMs === null ? '' : ' of CPU time';
    return {
      verdict: 'TLE',
      message: `The program ${fate} ${seconds(timeOf(execution))}${clock}. The limit is ${seconds(timeMs)}.`,
    };
  }
  if (breach === 'wall') {
    const message =
      `The program was stopped after ${seconds(execution.wallMs)}, having computed for only ${seconds(timeOf(execution))}. ` +
      'Does it sleep, or wait for something?';
    return { verdict: 'TLE', message, isIdle: true };
  }
  if (signal)
    return {
      verdict: 'RE',
      message: `The program was killed by ${[signal, SIGNAL_CAUSES[signal]].filter(Boolean).join(': ')}.`,
      isExit: true,
    };
  if (exitCode !== 0)
    return {
      verdict: 'RE',
      message: `The program ended with exit code ${exitCode}. It must end with 0.`,
      isExit: true,
    };
  return undefined;
}
