import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { hostname } from 'node:os';
import { DelayedError, type Job, WaitingError, Worker } from 'bullmq';
import { withoutAdvice } from '../core/diagnostics.ts';
import { messageOf } from '../core/errors.ts';
import type { OptionsOf } from '../core/options.ts';
import { VERSION } from '../core/version.ts';
import { judgeProject } from '../judge/judge-project.ts';
import { validated } from '../platform/json.ts';
import { standardGoal } from '../puzzle/board.ts';
import type { Observed } from '../results/events.ts';
import { DistanceTable } from '../solver/distance-table.ts';
import { type Host, withHost } from '../submission/host.ts';
import { loadLanguages } from '../submission/languages.ts';
import { type Connection, connect, QUEUE } from './connection.ts';
import { unpackJob } from './job.ts';
import { validateJob } from './job.validator.ts';
import { type Reply, repliesKey } from './job-schema.ts';
import { describeFull, isOutOfMemory } from './memory.ts';
import { announce, HEARTBEAT_MS, type Presence, withdraw } from './presence.ts';
import { WorkingLanguages } from './working-languages.ts';

/** A dead worker's job is taken up again after about the sum of these. */
const LOCK_MS = 10_000;
const STALLED_CHECK_MS = 2000;
const PASS_ON_MS = 300;
/** How long a result waits for a `grade` that was killed. */
const REPLY_SECONDS = 600;
const RETRY_LANGUAGE_MS = 15_000;
const SPEED_TRIALS = 7;

type Outcome = Omit<Reply, 'jobId'>;

export interface WorkerOptions extends OptionsOf<'worker'>, Observed {
  readonly redis: string;
  readonly signal: AbortSignal;
}

/** Judges jobs from the queue until `options.signal` aborts. */
export async function work(options: WorkerOptions): Promise<void> {
  const connection = await connect(options.redis);
  try {
    await withHost(options, (host) => serve(connection, host, options));
  } finally {
    connection.redis.disconnect();
  }
}

/** The CPU time of one fixed search, at best. */
function measureSpeed(): number {
  const times = Array.from({ length: SPEED_TRIALS }, () => {
    const before = process.cpuUsage();
    new DistanceTable(standardGoal({ rows: 3, columns: 3 }));
    return process.cpuUsage(before).user / 1000;
  });
  return Math.round(Math.min(...times) * 10) / 10;
}

async function serve({ redis, address }: Connection, host: Host, options: WorkerOptions): Promise<void> {
  const { sandbox } = host;
  const { name = `${hostname()}:${process.pid}`, signal, onProgress } = options;
  const notify = (message: string): void => onProgress?.({ type: 'notice', message });
  const worker = { name, isolation: sandbox.isolation, speedMs: measureSpeed() };
  const languages = new WorkingLanguages(host, signal);
  await Promise.all((await loadLanguages()).map((language) => languages.tryOut(language)));
  signal.throwIfAborted();
  const id = randomUUID();
  const { jobs, isolation } = sandbox;
  const presence = (): Presence => ({
    id,
    name,
    version: VERSION,
    jobs,
    isolation,
    toolchains: languages.toolchains(),
  });

  async function judgeJob(job: Job, token?: string): Promise<Outcome> {
    const data = validated(job.data, 'The job', validateJob);
    const working = languages.get(data.language.id);
    if (working) {
      const { language, toolchain } = working;
      const { project, testSet } = unpackJob(data, language);
      const limits = { timeLimit: data.timeLimit, memoryLimit: data.memoryLimit };
      const findings = await judgeProject(project, testSet, host, limits, { signal, lanes: 1 });
      // A sick worker fails fastest, and so would use up every job's tries.
      if (findings.verdict !== 'JE' || (await languages.tryOut(language)))
        return { findings: { ...findings, worker }, toolchain };
      notify(
        `${language.name} is left to other workers until it works again. ${findings.diagnostics.map(withoutAdvice).join(' ')}`,
      );
    }
    await job.moveToDelayed(Date.now() + PASS_ON_MS, token);
    throw new DelayedError();
  }

  function failureOf(error: unknown): Outcome {
    return { failure: isOutOfMemory(error) ? describeFull(address) : messageOf(error) };
  }

  async function reply(job: Job, outcome: Outcome): Promise<void> {
    const key = repliesKey(String(job.data?.replyTo));
    await redis
      .multi()
      .rpush(key, JSON.stringify({ jobId: job.id, ...outcome }))
      .expire(key, REPLY_SECONDS)
      .exec();
    notify(`Job ${job.id?.slice(0, 8)}: ${outcome.findings?.verdict ?? outcome.failure}`);
  }

  async function answer(job: Job, token?: string): Promise<void> {
    const outcome = await judgeJob(job, token).catch(async (error: unknown) => {
      if (error instanceof DelayedError) throw error;
      if (!signal.aborted) return failureOf(error);
      await job.moveToWait(token);
      throw new WaitingError();
    });
    await reply(job, outcome).catch((error: unknown) => {
      if (!isOutOfMemory(error)) throw error;
      // There may be room for the reason, though there is none for the findings.
      return reply(job, failureOf(error));
    });
  }

  const gone = { count: 0 };
  const settings = {
    concurrency: sandbox.jobs,
    lockDuration: LOCK_MS,
    stalledInterval: STALLED_CHECK_MS,
    runRetryDelay: 1000,
    removeOnComplete: gone,
    removeOnFail: gone,
  };
  const consumer = new Worker(QUEUE, answer, { connection: redis, ...settings });
  // Other errors come from a lost connection, which is reported once, below.
  const pauseIfFull = (error: unknown): void => {
    if (!isOutOfMemory(error) || consumer.isPaused()) return;
    notify(`${describeFull(address)} This worker waits until there is room.`);
    // BullMQ would ask for a job again and again, with no delay.
    void consumer.pause(true);
  };
  const resumeIfPaused = (): void => {
    if (!consumer.isPaused() || signal.aborted) return;
    notify('Redis has room again.');
    void consumer.resume();
  };
  consumer.on('error', pauseIfFull);
  let isConnected = true;
  const beat = (): void => {
    if (isConnected !== (redis.status === 'ready'))
      notify(isConnected ? `Lost Redis at ${address}. Trying again.` : 'Redis is back.');
    isConnected = redis.status === 'ready';
    if (isConnected) announce(redis, presence()).then(resumeIfPaused, pauseIfFull);
  };
  beat();
  const timers = [setInterval(beat, HEARTBEAT_MS), setInterval(() => languages.retryLost(), RETRY_LANGUAGE_MS)];
  notify(
    `Worker ${name} is ready at ${address}: ${sandbox.jobs} at once, isolation ${sandbox.isolation}, ${Object.keys(languages.toolchains()).sort().join(' ')}`,
  );
  await once(signal, 'abort');
  for (const timer of timers) clearInterval(timer);
  await Promise.all([withdraw(redis, presence()), consumer.close()]);
}
