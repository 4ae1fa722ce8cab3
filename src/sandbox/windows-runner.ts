import { mkdtemp, open, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { JudgeError } from '../core/errors.ts';
import type { Invocation } from '../core/invocation.ts';
import { Output } from './output.ts';
import { type Placement, place } from './placement.ts';
import { Scratch } from './scratch.ts';
import type { Breach, Execution, Job, Limits, Runner } from './types.ts';

/** The level `none` without POSIX. It needs nothing but Node, and measures only wall time. */
export function startWindowsRunner(): Runner {
  const closing = new AbortController();
  let current: Promise<unknown> = Promise.resolve();
  return {
    async run(job, [invocation]) {
      const execution = runInScratch(job, invocation, closing.signal);
      current = execution.catch(() => undefined);
      return [await execution];
    },
    async close() {
      closing.abort();
      await current;
    },
  };
}

async function runInScratch(job: Job, invocation: Invocation, signal: AbortSignal): Promise<Execution> {
  const home = await mkdtemp(join(tmpdir(), 'tilejudge-run-'));
  try {
    const scratch = await Scratch.create(join(home, 'scratch'), job.programFolder);
    await scratch.provide(job, invocation);
    const inputPath = join(home, 'input');
    await writeFile(inputPath, invocation.stdin);
    const stdin = await open(inputPath);
    const placement = place(job, scratch.work, scratch.temporary);
    const command = [...placement.command, ...(invocation.args ?? [])];
    const execution = await run({ ...placement, command }, job.limits, stdin.fd, signal).finally(() => stdin.close());
    return scratch.collect(job, invocation, execution);
  } finally {
    await rm(home, { recursive: true, force: true }).catch(() => undefined);
  }
}

async function run(placement: Placement, limits: Limits, stdin: number, signal: AbortSignal): Promise<Execution> {
  signal.throwIfAborted();
  const [file, ...words] = placement.command;
  const started = performance.now();
  const child = execa(file, words, {
    cwd: placement.startFolder,
    env: { ...placement.environment, PATH: process.env.PATH },
    stdin: stdin as 0,
    reject: false,
    buffer: false,
  });
  let breach: Breach | null = null;
  let wallMs = 0;
  const stop = (reason: Breach | null): void => {
    breach ??= reason;
    child.kill('SIGKILL');
    // A process that it started may still hold the pipes.
    child.stdout.destroy();
    child.stderr.destroy();
  };
  const collect = (stream: NodeJS.ReadableStream, limit: number, reason: Breach): Output => {
    const output = new Output(limit);
    stream.on('data', (chunk: Buffer) => {
      output.add(chunk);
      if (output.isOverLimit) stop(reason);
    });
    return output;
  };
  const stdout = collect(child.stdout, limits.outputBytes, 'output');
  const stderr = collect(child.stderr, limits.diskBytes, 'disk');
  const timer = setTimeout(() => stop(wallMs === 0 ? 'wall' : null), limits.wallMs);
  const abort = (): void => stop(null);
  signal.addEventListener('abort', abort);
  child.nodeChildProcess.once('exit', () => {
    wallMs = performance.now() - started;
  });
  const result = await child;
  clearTimeout(timer);
  signal.removeEventListener('abort', abort);
  signal.throwIfAborted();
  if (child.pid === undefined) throw new JudgeError(`cannot start ${file}: ${result.originalMessage}`);
  return {
    breach,
    exitCode: result.exitCode ?? null,
    signal: result.signal ?? null,
    cpuMs: null,
    wallMs,
    waitedMs: null,
    memoryKb: null,
    stdout: stdout.whole(),
    stderr: placement.shorten(stderr.ends()),
  };
}
