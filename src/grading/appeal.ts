import { join } from 'node:path';
import { InputError } from '../core/errors.ts';
import type { SandboxOptions } from '../core/options.ts';
import { quoted } from '../core/wording.ts';
import { withLocalEngine } from '../judge/engine.ts';
import { loadProblem } from '../problem/problem.ts';
import type { TestSet } from '../problem/test-set.ts';
import type { Observed } from '../results/events.ts';
import type { Report, SubmissionResult } from '../results/report-schema.ts';
import { readSubmission } from '../submission/intake.ts';
import { classTests, PROBLEM_FOLDER } from './class-tests.ts';
import { entryOf, GradingFolder } from './grading-folder.ts';

/** Judges one student again, from a grading folder alone. The grades stay as they are. */
export async function appeal(
  path: string,
  who: string,
  { isolation, jobs, signal, onProgress }: SandboxOptions & Observed,
): Promise<{ graded: SubmissionResult; report: Report }> {
  const folder = new GradingFolder(path);
  const results = folder.readReport()?.submissions;
  const record = results && folder.readRecord();
  if (!record || !results)
    throw new InputError(`${path} holds no grades. Give the folder that a finished grade wrote.`);
  const matches = results.filter(({ name, student }) =>
    [name, student?.key, student?.id, student?.email].includes(who),
  );
  const [graded] = matches;
  if (matches.length !== 1 || !graded.student)
    throw new InputError(`${path} has no single student ${quoted(who, 100)}. Give a name from grades.csv.`);
  if (graded.verdict === 'SKIP') throw new InputError(`${graded.name} was not judged. ${graded.message}`);
  const problem = await loadProblem(join(path, PROBLEM_FOLDER));
  const makeTests = (): Promise<TestSet> => classTests(folder, problem, record.seed, { jobs, signal, onProgress });
  const kept = await readSubmission(folder.submissionPath(graded.student.key), {
    entry: entryOf(record, graded.student),
  });
  const { timeLimit, memoryLimit } = record;
  const report = await withLocalEngine(problem, makeTests, { isolation, jobs, timeLimit, memoryLimit }, (engine) =>
    engine.submitAll([{ ...kept, name: graded.name }], { signal, onEvent: onProgress }),
  );
  return { graded, report };
}
