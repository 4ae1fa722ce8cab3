import { mkdtemp, open, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { JudgeError } from '../errors.ts';
import { type SpareUser, sacrificeFirst } from './spare-user.ts';
import { type Breach, type Execution, type Job, type Runner, STDERR_END_BYTES, STDERR_GAP } from './types.ts';

const IS_WINDOWS = process.platform === 'win32';

/** The level `none`: no isolation, and only wall time is measured. It works wherever Node does. */
export function startPlainRunner(user?: SpareUser): Runner {
  const closing = new AbortController();
  let current: Promise<unknown> = Promise.resolve();
  return {
    async run(job, inputs) {
      const execution = runInScratch(job, inputs[0], closing.signal, user);
      current = execution.catch(() => undefined);
      return [await execution];
    },
    async close() {
      closing.abort();
      await current;
    },
  };
}

async function runInScratch(job: Job, input: string, signal: AbortSignal, user?: SpareUser): Promise<Execution> {
  const scratch = await mkdtemp(join(tmpdir(), 'tilejudge-run-'));
  try {
    // A file and not a socket, so that the program can open /dev/stdin.
    const inputPath = join(scratch, job.inputFile ?? '.input');
    await writeFile(inputPath, input);
    const stdin = await open(inputPath);
    const folder = job.workFolder ?? scratch;
    const run = (): Promise<Execution> => runPlain(job, folder, stdin.fd, signal, user);
    return await (user ? user.occupy([folder], run) : run()).finally(() => stdin.close());
  } finally {
    await rm(scratch, { recursive: true, force: true }).catch(() => undefined);
  }
}

async function runPlain(
  job: Job,
  folder: string,
  stdin: number,
  signal: AbortSignal,
  user?: SpareUser,
): Promise<Execution> {
  signal.throwIfAborted();
  const [file, ...words] = user?.commandFor(job) ?? job.command;
  const started = performance.now();
  const child = execa(file, words, {
    cwd: folder,
    env: { ...job.environment, HOME: folder, TMPDIR: folder, PATH: `${process.env.PATH}` },
    extendEnv: IS_WINDOWS,
    stdin: stdin as 0,
    detached: !IS_WINDOWS,
    uid: user?.id,
    gid: user?.id,
    reject: false,
    buffer: false,
  });
  if (user && child.pid) sacrificeFirst(child.pid);
  let breach: Breach | null = null;
  let wallMs = 0;
  const killGroup = (): void => {
    try {
      if (child.pid) process.kill(IS_WINDOWS ? child.pid : -child.pid, 'SIGKILL');
    } catch {
      // The group is already empty.
    }
  };
  const stop = (reason: Breach | null): void => {
    if (wallMs === 0) breach ??= reason;
    killGroup();
    // A process that left the group may still hold the pipes.
    child.stdout.destroy();
    child.stderr.destroy();
  };
  const collect = (stream: NodeJS.ReadableStream, limit: number, reason: Breach): Buffer[] => {
    const chunks: Buffer[] = [];
    let size = 0;
    stream.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size <= limit) return void chunks.push(chunk);
      breach ??= reason;
      stop(reason);
    });
    return chunks;
  };
  const stdout = collect(child.stdout, job.limits.outputBytes, 'output');
  const stderr = collect(child.stderr, job.limits.diskBytes, 'disk');
  const timer = setTimeout(() => stop('wall'), job.limits.wallMs);
  const abort = (): void => stop(null);
  signal.addEventListener('abort', abort);
  child.once('exit', () => {
    wallMs = performance.now() - started;
    killGroup();
    // Or else one that left the group would hold the pipes until the wall limit.
    user?.endProcesses().catch(() => undefined);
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
    stdout: Buffer.concat(stdout).toString(),
    stderr: bothEnds(Buffer.concat(stderr)),
  };
}

function bothEnds(bytes: Buffer): string {
  if (bytes.length <= 2 * STDERR_END_BYTES) return bytes.toString();
  return `${bytes.subarray(0, STDERR_END_BYTES)}${STDERR_GAP}${bytes.subarray(-STDERR_END_BYTES)}`;
}
