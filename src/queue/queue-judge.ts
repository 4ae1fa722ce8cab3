import { hostname } from 'node:os';
import { Queue } from 'bullmq';
import { type Diagnostic, diagnostic, isCause, withoutAdvice } from '../core/diagnostics.ts';
import { JudgeError } from '../core/errors.ts';
import type { LimitOptions } from '../core/options.ts';
import { isSameSetup, type Judge, type Judgement, judgementKey, type Setup } from '../judge/judge.ts';
import { fingerprint } from '../platform/hash.ts';
import type { TestSet } from '../problem/test-set.ts';
import { untested } from '../results/result.ts';
import { type Isolation, weakestOf } from '../sandbox/levels.ts';
import type { Project } from '../submission/project.ts';
import { type Connection, connect, QUEUE } from './connection.ts';
import { packJob } from './job.ts';
import { validateReply } from './job.validator.ts';
import { type Reply, repliesKey } from './job-schema.ts';
import { describeFull, isFull, isOutOfMemory } from './memory.ts';
import { describeStranger, isOurVersion, livingWorkers, type Presence } from './presence.ts';
import { Shortages } from './shortages.ts';

const DEFAULT_WAIT_SECONDS = 60;
const REVIEW_MS = 500;
const MAX_SENDS = 4;
/** Jobs in the queue at once: enough for the workers that are there, and for some that join. */
const MIN_WINDOW = 64;
const WINDOW_PER_SLOT = 4;
const CLEAN_UP_MS = 700;

export interface QueueSettings {
  readonly url: string;
  /** Names the work. A rerun with the same name takes over the jobs and results of a run that was killed. */
  readonly runName: string;
  readonly limits: LimitOptions;
  /** Seconds to wait for a missing worker, or for a lost Redis. */
  readonly wait?: number;
  readonly notify: (message: string) => void;
}

interface Pending {
  readonly project: Project;
  readonly testSet: TestSet;
  readonly settle: (judgement: Judgement) => void;
  readonly fail: (error: unknown) => void;
  sends: number;
  /** Why its last try failed. */
  lastFailure: Diagnostic;
  /** In how many reviews in a row Redis has not had it. */
  misses: number;
}

export async function openQueueJudge(settings: QueueSettings): Promise<Judge> {
  const connection = await connect(settings.url);
  return new QueueJudge(connection, await livingWorkers(connection.redis), settings);
}

/**
 * Sends submissions to workers. Redis is trusted with nothing: a finished job is deleted, its result comes back on a
 * list, and a job that vanishes without one, for whatever reason, is sent again.
 */
class QueueJudge implements Judge {
  readonly concurrency: number;
  readonly limits: LimitOptions;
  private readonly connection: Connection;
  private readonly listener: Connection['redis'];
  private readonly queue: Queue;
  private readonly notify: QueueSettings['notify'];
  private readonly replyTo: string;
  private readonly pending = new Map<string, Pending>();
  private readonly early = new Map<string, Reply>();
  private readonly shortages: Shortages;
  private readonly toldOf = new Set<string>();
  private readonly timer: NodeJS.Timeout;
  private workers: Presence[];
  private isReviewing = false;

  constructor(connection: Connection, workers: Presence[], { runName, limits, wait, notify }: QueueSettings) {
    this.connection = connection;
    this.workers = workers;
    this.limits = limits;
    this.notify = notify;
    this.concurrency = Math.max(MIN_WINDOW, WINDOW_PER_SLOT * workers.reduce((sum, { jobs }) => sum + (jobs || 0), 0));
    this.replyTo = fingerprint([hostname(), runName, limits]);
    this.shortages = new Shortages((wait ?? DEFAULT_WAIT_SECONDS) * 1000, notify);
    this.queue = new Queue(QUEUE, { connection: connection.redis, streams: { events: { maxLen: 100 } } }).on(
      'error',
      () => undefined,
    );
    this.listener = connection.redis.duplicate().on('error', () => undefined);
    this.timer = setInterval(() => this.review(), REVIEW_MS);
    this.listen().catch((error: unknown) => this.giveUp(error));
  }

  async isolation(): Promise<Isolation> {
    return weakestOf(this.workers.filter(isOurVersion).map(({ isolation }) => isolation)) ?? 'none';
  }

  async isCurrent(stored: Setup, { language: { id } }: Project): Promise<boolean> {
    const able = this.workers.filter((worker) => isOurVersion(worker) && worker.toolchains[id]);
    return (
      able.length === 0 ||
      able.some(({ toolchains, isolation }) => isSameSetup(stored, { toolchain: toolchains[id], isolation }))
    );
  }

  judge(project: Project, testSet: TestSet): Promise<Judgement> {
    const jobId = fingerprint([this.replyTo, judgementKey(project, testSet, this.limits)]);
    return new Promise((settle, fail) => {
      const job: Pending = {
        project,
        testSet,
        settle,
        fail,
        sends: 0,
        misses: 0,
        lastFailure: diagnostic('judge-failed', { cause: 'Its worker stopped, or Redis lost it.' }),
      };
      this.pending.set(jobId, job);
      const reply = this.early.get(jobId);
      this.early.delete(jobId);
      if (reply) this.receive(reply);
      else this.send(jobId, job);
    });
  }

  async close(): Promise<void> {
    const { redis } = this.connection;
    clearInterval(this.timer);
    const removals = [...this.pending.keys()].map((jobId) => this.queue.remove(jobId));
    this.pending.clear();
    this.listener.disconnect();
    // If Redis is away, there is no waiting for it.
    const timeout = new Promise((done) => setTimeout(done, CLEAN_UP_MS).unref());
    await Promise.race([
      Promise.allSettled([...removals, redis.del(repliesKey(this.replyTo))]).then(() => this.queue.close()),
      timeout,
    ]);
    redis.disconnect();
  }

  private send(jobId: string, job: Pending): void {
    job.misses = 0;
    if (++job.sends > MAX_SENDS) {
      const { lastFailure } = job;
      const cause = `The job failed ${MAX_SENDS} times on the workers. ${withoutAdvice(lastFailure)}`;
      this.endAsJudgeError(
        jobId,
        lastFailure.code === 'judge-failed' ? diagnostic('judge-failed', { cause }) : lastFailure,
      );
      return;
    }
    const data = packJob(this.replyTo, job.project, job.testSet, this.limits);
    this.queue.add('judge', data, { jobId, removeOnComplete: true, removeOnFail: true }).catch((error: unknown) => {
      if (isOutOfMemory(error)) this.giveUpAsFull();
      else if (this.connection.redis.status === 'ready') this.giveUp(error);
    });
  }

  private async listen(): Promise<void> {
    for (;;) {
      const [, text = 'null'] = (await this.listener.blpop(repliesKey(this.replyTo), 5)) ?? [];
      const reply: unknown = JSON.parse(text);
      if (validateReply(reply)) this.receive(reply);
    }
  }

  private receive(reply: Reply): void {
    const { jobId, findings, toolchain, failure } = reply;
    const job = this.pending.get(jobId);
    if (!job) {
      if (findings && findings.verdict !== 'JE') this.early.set(jobId, reply);
    } else if (findings && findings.verdict !== 'JE' && findings.tests.length === job.testSet.tests.length) {
      this.finish(jobId, { findings, toolchain, isolation: findings.worker?.isolation });
    } else {
      // The review finds the job gone, and sends it again.
      const cause =
        failure === undefined ? findings?.diagnostics.find(isCause) : diagnostic('judge-failed', { cause: failure });
      job.lastFailure = cause ?? job.lastFailure;
    }
  }

  private finish(jobId: string, judgement: Judgement): void {
    const job = this.pending.get(jobId);
    this.pending.delete(jobId);
    // A second copy may be waiting.
    if (job && (job.sends > 1 || judgement.findings.verdict === 'JE')) this.queue.remove(jobId).catch(() => undefined);
    job?.settle(judgement);
  }

  private endAsJudgeError(jobId: string, cause: Diagnostic): void {
    const job = this.pending.get(jobId);
    if (job)
      this.finish(jobId, {
        findings: { ...untested(job.testSet, 'JE', cause), language: job.project.language.id },
      });
  }

  private giveUp(error: unknown): void {
    for (const job of this.pending.values()) job.fail(error);
  }

  /** Waiting would not help if our own jobs fill it: a worker needs room even to take one. */
  private giveUpAsFull(): void {
    this.giveUp(new JudgeError(`${describeFull(this.connection.address)} Then the same command goes on from here.`));
  }

  private review(): void {
    const { redis, address } = this.connection;
    const lost = this.shortages.track(
      'redis',
      redis.status === 'ready' && !this.isReviewing ? undefined : `Redis at ${address} does not answer.`,
    );
    if (lost) this.giveUp(new JudgeError(`${lost} Once it does, the same command goes on from here.`));
    if (this.isReviewing) return;
    this.isReviewing = true;
    this.checkServer()
      .catch(() => undefined)
      .finally(() => {
        this.isReviewing = false;
      });
  }

  private async checkServer(): Promise<void> {
    // This comes first, since workers and results vanish from a full Redis too.
    if (await isFull(this.connection.redis)) this.giveUpAsFull();
    else await Promise.all([this.checkWorkers(), this.resendLostJobs()]);
  }

  private async checkWorkers(): Promise<void> {
    this.workers = await livingWorkers(this.connection.redis);
    const ours = this.workers.filter(isOurVersion);
    for (const stranger of this.workers.filter((worker) => !isOurVersion(worker) && !this.toldOf.has(worker.id))) {
      this.toldOf.add(stranger.id);
      this.notify(describeStranger(stranger));
    }
    const noWorker = `No worker is connected to ${this.connection.address}. Start "tilejudge worker" with the same URL.`;
    const none = this.shortages.track('workers', ours.length === 0 ? noWorker : undefined);
    if (none) this.giveUp(new JudgeError(none));
    for (const [jobId, { project }] of ours.length > 0 ? this.pending : []) {
      const { id, name } = project.language;
      const lack = this.shortages.track(
        `language ${id}`,
        ours.some(({ toolchains }) => toolchains[id])
          ? undefined
          : `No worker can judge ${name}. Install it on one, and restart that worker.`,
      );
      if (lack) this.endAsJudgeError(jobId, diagnostic('judge-failed', { cause: lack }));
    }
  }

  private async resendLostJobs(): Promise<void> {
    const jobs = [...this.pending];
    const found = await Promise.all(jobs.map(([jobId]) => this.connection.redis.exists(this.queue.toKey(jobId))));
    jobs.forEach(([jobId, job], index) => {
      // Its result may still be on the way, so one miss is not enough.
      job.misses = found[index] ? 0 : job.misses + 1;
      if (job.misses > 1 && this.pending.has(jobId)) this.send(jobId, job);
    });
  }
}
