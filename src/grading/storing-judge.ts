import type { Judge, Judgement } from '../judge/judge.ts';
import { judgementKey } from '../judge/judge.ts';
import type { GradingFolder } from './grading-folder.ts';

/** Keeps each judgement in the grading folder, and gives it again while nothing that it depends on has changed. */
export function storingIn(folder: GradingFolder, inner: Judge): Judge {
  // Identical submissions share one run, and so one result.
  const begun = new Map<string, Promise<Judgement>>();
  async function obtain(key: string, ...[project, testSet, options]: Parameters<Judge['judge']>): Promise<Judgement> {
    const stored = folder.readJudgement(key);
    if (stored && (await inner.isCurrent(stored, project))) return { ...stored, wasStored: true };
    const judgement = await inner.judge(project, testSet, options);
    // A failure of the judge is tried again by the next run.
    if (judgement.findings.verdict !== 'JE') await folder.writeJudgement(key, judgement);
    return judgement;
  }
  return {
    concurrency: inner.concurrency,
    limits: inner.limits,
    judge(project, testSet, options) {
      const key = judgementKey(project, testSet, inner.limits);
      const judging = begun.get(key) ?? obtain(key, project, testSet, options);
      begun.set(key, judging);
      return judging;
    },
    isCurrent: (setup, project) => inner.isCurrent(setup, project),
    isolation: () => inner.isolation(),
    close: () => inner.close(),
  };
}
