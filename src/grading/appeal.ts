import { join } from 'node:path';
import { refusal } from '../core/diagnostic-errors.ts';
import { InputError } from '../core/errors.ts';
import type { OptionsOf } from '../core/options.ts';
import { withLocalEngine } from '../judge/engine.ts';
import type { Observed } from '../results/events.ts';
import type { Report, SubmissionResult } from '../results/report-schema.ts';
import { readFinished } from './finished.ts';
import { GradingFolder } from './folder/grading-folder.ts';
import { keptKeyOf, keptPath, readKept } from './folder/kept-files.ts';
import { findStudent } from './rows.ts';

/** Judges one student again, from a grading folder alone. The grades stay as they are. */
export async function appeal(
  path: string,
  who: string,
  { isolation, jobs, signal, onProgress, ...limits }: OptionsOf<'appeal'> & Observed,
): Promise<{ graded: SubmissionResult; report: Report }> {
  const { record, report: grades, testSet } = await readFinished(new GradingFolder(path), { jobs, signal, onProgress });
  const { graded } = findStudent(
    grades.submissions.map((result) => ({ label: result.name, student: result.student, graded: result })),
    who,
  );
  const handin = record.handins.find(({ key }) => key === keptKeyOf(graded));
  if (graded.verdict === 'SKIP' || !handin)
    throw new InputError(`${graded.name} was not judged. ${graded.message ?? ''}`);
  const { key, links, entry } = handin;
  const files = await readKept(join(path, keptPath(key)));
  if (!files) throw refusal('kept-files-damaged', { path: join(path, keptPath(key)) });
  const { timeLimit = record.settings.timeLimit, memoryLimit = record.settings.memoryLimit } = limits;
  const report = await withLocalEngine(
    testSet.problem,
    async () => testSet,
    { isolation, jobs, timeLimit, memoryLimit },
    (engine) => engine.submitAll([{ name: graded.name, files, links, entry }], { signal, onEvent: onProgress }),
  );
  return { graded, report };
}
