import { join } from 'node:path';
import { InputError } from '../core/errors.ts';
import { withStrictness } from '../problem/choose-tests.ts';
import { type TestSet, testsIdOf } from '../problem/test-set.ts';
import type { Report } from '../results/report-schema.ts';
import type { SolverOptions } from '../solver/solution.ts';
import { type GradingFolder, REPORT_FILE } from './folder/grading-folder.ts';
import { classTests, keptProblem } from './folder/kept-tests.ts';
import type { GradingRecord } from './folder/record-schema.ts';
import { finishCommits } from './folder/transaction.ts';
import { type Roster, rosterOf } from './roster/roster.ts';

export interface FinishedGrading {
  readonly record: GradingRecord;
  readonly report: Report;
  /** The very tests that made the grades. */
  readonly testSet: TestSet;
}

export function rosterIn({ roster }: GradingRecord): Roster | undefined {
  return roster && rosterOf(roster.source, roster.table);
}

/** What the last complete run left in a grading folder. */
export async function readFinished(folder: GradingFolder, solver: SolverOptions): Promise<FinishedGrading> {
  await finishCommits(folder.path);
  const record = folder.readRecord();
  const report = folder.readReport();
  if (!record || !folder.has(REPORT_FILE))
    throw new InputError(`${folder.path} holds no grades. Give the folder that a finished grade wrote.`);
  const remedy = 'Grade into that folder again, which mends it and keeps the seed.';
  if (!report) throw new InputError(`${join(folder.path, REPORT_FILE)} is damaged. ${remedy}`);
  const { requireShortest, maxNodes } = record.settings;
  const testSet = await classTests(folder, withStrictness(await keptProblem(folder), requireShortest), record, {
    ...solver,
    maxNodes,
  });
  // Only a folder of format version 1, or one that was edited, can be like this.
  if (testsIdOf(testSet) !== report.testsId)
    throw new InputError(`The tests in ${folder.path} are not those that made its grades. ${remedy}`);
  return { record, report, testSet };
}
