import { resolve } from 'node:path';
import pMap from 'p-map';
import { InputError, libraryName } from '../core/errors.ts';
import type { OptionsOf } from '../core/options.ts';
import { Engine } from '../judge/engine.ts';
import type { Judge } from '../judge/judge.ts';
import { LocalJudge } from '../judge/local-judge.ts';
import { programFinderFor } from '../judge/programs.ts';
import { readText } from '../platform/files.ts';
import { problemFor } from '../problem/choose-tests.ts';
import type { Problem } from '../problem/problem.ts';
import type { TestSet } from '../problem/test-set.ts';
import { testsIdOf } from '../problem/test-set.ts';
import type { Caller } from '../results/events.ts';
import type { GradeResult } from '../results/grade-result.ts';
import { reportOf } from '../results/report.ts';
import { weakestOf } from '../sandbox/levels.ts';
import { classTests, keepProblem } from './class-tests.ts';
import { submittedFilesIn } from './course-systems.ts';
import { openDownload } from './download.ts';
import type { GradedRow } from './grade-row.ts';
import { gradeRow } from './grade-row.ts';
import type { GradingRecord } from './grading-folder.ts';
import { entryOf, GradingFolder } from './grading-folder.ts';
import { nextRecord } from './next-record.ts';
import { scoreChanges, writeOutputs } from './outputs.ts';
import { parseRoster, withRoster } from './roster.ts';
import type { LabelledRow } from './rows.ts';
import { lineUp, rowsFrom } from './rows.ts';
import { storingIn } from './storing-judge.ts';
import { withTwins } from './twins.ts';

export interface GradeOptions extends OptionsOf<'grade'>, Caller {
  readonly out: string;
}

/** Grades a folder or zip of submissions into `options.out`. The same call resumes, or regrades what has changed. */
export async function grade(path: string, options: GradeOptions): Promise<GradeResult> {
  const { out, roster: rosterPath } = options;
  const problem = await problemFor(options);
  const download = await openDownload(path, rosterPath ? [out, rosterPath] : [out]);
  try {
    const found = rowsFrom(await submittedFilesIn(download.files));
    if (found.length === 0)
      throw new InputError(`${path} holds no submission. Give a folder or zip with a file or folder for each student.`);
    const folder = new GradingFolder(out);
    const roster = rosterPath ? parseRoster(await readText(rosterPath), rosterPath) : folder.readRecord()?.roster;
    const rows = lineUp(roster ? withRoster(found, roster) : found);
    return await folder.whileLocked(() => gradeInto(folder, problem, rows, roster, options));
  } finally {
    download.close();
  }
}

async function gradeInto(
  folder: GradingFolder,
  problem: Problem,
  rows: readonly LabelledRow[],
  roster: GradingRecord['roster'],
  options: GradeOptions,
): Promise<GradeResult> {
  const { seed, entry, timeLimit, memoryLimit, jobs, maxNodes, signal, onProgress, nameOption } = options;
  const findPrograms = await programFinderFor(problem);
  const previous = folder.readReport();
  const record = { ...nextRecord(folder, problem, rows, previous, { seed, entry, timeLimit, memoryLimit }), roster };
  await folder.writeRecord(record);
  await keepProblem(folder, problem);
  const testSet = await classTests(folder, problem, record.seed, { jobs, maxNodes, signal, onProgress });
  const judge = storingIn(folder, await openJudge(testSet, options));
  const engine = new Engine({ judge, findPrograms, makeTests: async () => testSet });
  try {
    await judge.isolation();
    const graded = await gradeRows(rows, engine, folder, record, { signal, onProgress, nameOption });
    const isolation = weakestOf(graded.map((row) => row.isolation)) ?? (await judge.isolation());
    const report = reportOf(testSet, isolation, withTwins(graded));
    await writeOutputs(folder, report, previous);
    const judged = graded.filter(({ wasJudged }) => wasJudged).length;
    return { report, judged, changes: previous && scoreChanges(previous, report) };
  } finally {
    await engine.close();
  }
}

async function gradeRows(
  rows: readonly LabelledRow[],
  engine: Engine,
  folder: GradingFolder,
  record: GradingRecord,
  { signal: interrupted, onProgress, nameOption = libraryName }: Caller,
): Promise<GradedRow[]> {
  const { concurrency } = engine.judge;
  const stop = new AbortController();
  const signal = AbortSignal.any([stop.signal, ...(interrupted ? [interrupted] : [])]);
  let done = 0;
  const gradeOne = async (row: LabelledRow, index: number): Promise<GradedRow> => {
    // A box that stays with one submission sets up its view of the files only once. The last ones share the idle boxes.
    const lanes = index >= rows.length - concurrency ? undefined : 1;
    const graded = await gradeRow(row, engine, folder, {
      entry: entryOf(record, row.student),
      nameOption,
      lanes,
      signal,
    });
    onProgress?.({ type: 'graded', result: graded.result, done: ++done, total: rows.length });
    return graded;
  };
  return pMap(rows, gradeOne, { concurrency, signal }).finally(() => stop.abort());
}

async function openJudge(testSet: TestSet, options: GradeOptions): Promise<Judge> {
  const { redis, wait, out, isolation, jobs, timeLimit, memoryLimit, onProgress } = options;
  const limits = { timeLimit, memoryLimit };
  if (redis === undefined) return new LocalJudge({ isolation, jobs, ...limits });
  const { openQueueJudge } = await import('../queue/queue-judge.ts');
  const notify = (message: string): void => onProgress?.({ type: 'notice', message });
  return openQueueJudge({ url: redis, runName: `${resolve(out)} ${testsIdOf(testSet)}`, limits, wait, notify });
}
