import type { LimitOptions } from '../../core/options.ts';
import { type Judge, type Judgement, judgementKey, type Setup } from '../../judge/judge.ts';
import type { ScheduleOptions } from '../../judge/schedule.ts';
import { fingerprint } from '../../platform/hash.ts';
import type { TestSet } from '../../problem/test-set.ts';
import type { Isolation } from '../../sandbox/levels.ts';
import type { Project } from '../../submission/project.ts';
import type { GradingFolder } from './grading-folder.ts';
import type { Transaction } from './transaction.ts';

interface StoredJudgement extends Judgement {
  readonly checksum: string;
}

/** Keeps each judgement in the grading folder, and gives it again while nothing that it depends on has changed. */
export class StoringJudge implements Judge {
  readonly concurrency: number;
  readonly limits: LimitOptions;
  /** While this is set, nothing from an earlier run is used. */
  isRegrading = false;
  private readonly inner: Judge;
  private readonly folder: GradingFolder;
  private readonly transaction: Transaction;
  /** Identical submissions share one run, and so one result. */
  private readonly begun = new Map<string, Promise<Judgement>>();

  constructor(inner: Judge, folder: GradingFolder, transaction: Transaction) {
    this.concurrency = inner.concurrency;
    this.limits = inner.limits;
    this.inner = inner;
    this.folder = folder;
    this.transaction = transaction;
  }

  judge(project: Project, testSet: TestSet, options: ScheduleOptions): Promise<Judgement> {
    const name = `results/${judgementKey(project, testSet, this.limits)}.json`;
    const obtain = async (): Promise<Judgement> =>
      (await this.recall(name, project)) ?? this.keep(name, await this.inner.judge(project, testSet, options));
    const judging = this.begun.get(name) ?? obtain();
    this.begun.set(name, judging);
    return judging;
  }

  isCurrent(setup: Setup, project: Project): Promise<boolean> {
    return this.inner.isCurrent(setup, project);
  }

  isolation(): Promise<Isolation> {
    return this.inner.isolation();
  }

  close(): Promise<void> {
    return this.inner.close();
  }

  /** A damaged one counts as none. */
  private async recall(name: string, project: Project): Promise<Judgement | undefined> {
    const file = this.isRegrading ? undefined : this.folder.read<StoredJudgement>(name);
    if (!file) return undefined;
    const { checksum, ...stored } = file;
    return checksum === fingerprint(stored) && (await this.isCurrent(stored, project))
      ? { ...stored, wasStored: true }
      : undefined;
  }

  private async keep(name: string, judgement: Judgement): Promise<Judgement> {
    this.transaction.checkCurrent();
    // A failure of the judge is tried again by the next run, and no earlier judgement may stand in for it then.
    const file = judgement.findings.verdict === 'JE' ? undefined : { ...judgement, checksum: fingerprint(judgement) };
    if (file || this.folder.has(name)) await this.folder.writeNow(name, JSON.stringify(file ?? {}));
    return judgement;
  }
}
