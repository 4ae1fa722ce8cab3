import { availableParallelism } from 'node:os';
import type { Piscina } from 'piscina';
import { bundlePath } from '../platform/paths.ts';
import type { SolverOptions } from './solution.ts';

const IDLE_MS = 2000;

let pool: Promise<Piscina> | undefined;

export function threadCount({ jobs = availableParallelism() }: SolverOptions): number {
  return Math.min(jobs, availableParallelism());
}

/** Runs a function of worker.ts on each thread. They share the work out through the shared memory in `task`. */
export async function onThreads<T>(
  name: 'growLayer' | 'solveShare',
  task: object,
  options: SolverOptions,
): Promise<T[]> {
  const settings = {
    filename: bundlePath('solver-worker.cjs'),
    minThreads: 0,
    maxThreads: availableParallelism(),
    idleTimeout: IDLE_MS,
  };
  pool ??= import('piscina').then(({ Piscina }) => new Piscina({ ...settings, atomics: 'disabled', execArgv: [] }));
  const threads = await pool;
  const { signal } = options;
  return Promise.all(Array.from({ length: threadCount(options) }, () => threads.run(task, { name, signal })));
}
