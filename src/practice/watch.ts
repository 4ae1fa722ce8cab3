import { once } from 'node:events';
import { dirname, relative, resolve, sep } from 'node:path';
import { watch as watchFiles } from 'chokidar';
import { filesFingerprint, isFolder } from '../platform/files.ts';
import { isInside } from '../platform/is-inside.ts';
import type { Report, TestResult } from '../results/report-schema.ts';
import { decidingTest } from '../results/verdicts.ts';
import { isLitter } from '../submission/litter.ts';
import type { Submission } from '../submission/submission.ts';
import { type JudgeOptions, type Practice, readAll, withPractice } from './judge.ts';

/** An editor's save is several writes. */
const SETTLE_MS = 25;
/** The watcher drops a change that closely follows another, so the files are read once more after this long. */
const RECHECK_MS = 150;

export interface WatchListener {
  /** After a save, the test that failed last time, or else the first, comes ahead of the rest. */
  onFirstVerdict(name: string, test: TestResult): void;
  onReport(report: Report): Promise<void>;
  /** Watching goes on, since the next save may put it right. */
  onError(error: unknown): void;
  /** Paths that the listener writes, which must not count as saves. */
  readonly outputs: readonly string[];
}

/** Judges on every save, on the same tests, until `options.signal` aborts. */
export function watch(
  paths: readonly string[],
  options: JudgeOptions & { signal: AbortSignal },
  listener: WatchListener,
): Promise<void> {
  return withPractice(paths, options, async (practice) => {
    const rejudger = new Rejudger(practice, options, listener);
    const targets = paths.map((path) => resolve(path));
    // A file is watched through its folder, since many editors save by replacing it.
    const roots = targets.map((path) => (isFolder(path) ? path : dirname(path)));
    const isOutput = (path: string): boolean => listener.outputs.some((output) => path.startsWith(resolve(output)));
    const isWatched = (path: string): boolean =>
      roots.includes(path) ||
      targets.some(
        (target) =>
          path === target ||
          (isInside(path, target) && !isLitter(relative(target, path).replaceAll(sep, '/')) && !isOutput(path)),
      );
    const watcher = watchFiles(roots, {
      ignoreInitial: true,
      atomic: false,
      followSymlinks: false,
      ignored: (path) => !isWatched(resolve(path)),
    });
    let timers: NodeJS.Timeout[] = [];
    watcher.on('error', listener.onError).on('all', () => {
      for (const timer of timers) clearTimeout(timer);
      timers = [
        setTimeout(() => rejudger.restart(true), SETTLE_MS),
        setTimeout(() => rejudger.restart(false), RECHECK_MS),
      ];
    });
    try {
      await once(watcher, 'ready', { signal: options.signal });
      rejudger.restart(true);
      await once(options.signal, 'abort');
    } finally {
      for (const timer of timers) clearTimeout(timer);
      await watcher.close();
    }
  });
}

class Rejudger {
  private readonly practice: Practice;
  private readonly options: JudgeOptions & { signal: AbortSignal };
  private readonly listener: WatchListener;
  private readonly lastFailures = new Map<string, string>();
  private cancel = new AbortController();
  private reading: Promise<void> = Promise.resolve();
  private running: Promise<void> = Promise.resolve();
  private judgedContent = '';
  private hasJudged = false;

  constructor(practice: Practice, options: JudgeOptions & { signal: AbortSignal }, listener: WatchListener) {
    this.practice = practice;
    this.options = options;
    this.listener = listener;
  }

  /** Cancels the run in progress, and starts another. Unless `isSave`, only if the files have changed. */
  restart(isSave: boolean): void {
    this.reading = this.reading.then(() => this.readAndJudge(isSave));
  }

  private async readAndJudge(isSave: boolean): Promise<void> {
    let submissions: Submission[];
    try {
      submissions = await readAll(
        this.practice.submissions.map(({ name }) => name),
        this.options,
      );
    } catch (error) {
      this.cancel.abort();
      this.judgedContent = '';
      // In the middle of a save the file may be gone, so only the second look reports it.
      if (!isSave) this.listener.onError(error);
      return;
    }
    const content = submissions.map(({ files }) => filesFingerprint(files)).join();
    if (!isSave && content === this.judgedContent) return;
    this.judgedContent = content;
    this.cancel.abort();
    this.cancel = new AbortController();
    const signal = AbortSignal.any([this.cancel.signal, this.options.signal]);
    this.running = this.running
      .then(() => this.judge(submissions, signal))
      .catch((error: unknown) => {
        if (!signal.aborted) this.listener.onError(error);
      });
  }

  private async giveFirstVerdicts(submissions: readonly Submission[], signal: AbortSignal): Promise<void> {
    const { engine } = this.practice;
    for (const submission of submissions) {
      signal.throwIfAborted();
      const { name } = submission;
      const first = this.lastFailures.get(name) ?? (await engine.tests()).tests[0].id;
      const { tests } = await engine.submit(submission, { only: [first], signal });
      if (tests[0].verdict !== 'SKIP') this.listener.onFirstVerdict(name, tests[0]);
    }
  }

  private async judge(submissions: readonly Submission[], signal: AbortSignal): Promise<void> {
    if (this.hasJudged) await this.giveFirstVerdicts(submissions, signal);
    this.hasJudged = true;
    const report = await this.practice.judgeAll(submissions, signal);
    signal.throwIfAborted();
    for (const { name, tests } of report.submissions) {
      const failure = decidingTest(tests);
      if (failure) this.lastFailures.set(name, failure.id);
    }
    await this.listener.onReport(report);
  }
}
