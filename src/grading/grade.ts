import { resolve } from 'node:path';
import { InputError, libraryName } from '../core/errors.ts';
import type { LimitOptions, OptionsOf } from '../core/options.ts';
import { Engine } from '../judge/engine.ts';
import type { Judge } from '../judge/judge.ts';
import { LocalJudge } from '../judge/local-judge.ts';
import { programFinderFor } from '../judge/programs.ts';
import { withStrictness } from '../problem/choose-tests.ts';
import type { Problem } from '../problem/problem.ts';
import { secretSeed } from '../problem/random.ts';
import { type TestSet, testsIdOf } from '../problem/test-set.ts';
import type { Caller } from '../results/events.ts';
import type { GradeResult } from '../results/grade-result.ts';
import { weakestOf } from '../sandbox/levels.ts';
import { loadLanguages } from '../submission/languages.ts';
import { handinOf } from './choices.ts';
import { resultFor } from './class-report.ts';
import { type Download, openDownload } from './download/open-download.ts';
import { enrol } from './enrol.ts';
import { rosterIn } from './finished.ts';
import { GradingFolder } from './folder/grading-folder.ts';
import { keepSimilarWork } from './folder/kept-similar.ts';
import { classTests, keepProblem, keepTests } from './folder/kept-tests.ts';
import { emptyRecord, type GradingRecord } from './folder/record-schema.ts';
import { StoringJudge } from './folder/storing-judge.ts';
import type { Transaction } from './folder/transaction.ts';
import type { Handin } from './handins.ts';
import { type JudgedHandin, judgeHandins } from './judge-handin.ts';
import { writeOutputs } from './outputs.ts';
import { readRosterTable } from './roster/table.ts';
import { classListOf, classRows, type Row } from './rows.ts';
import { forgotten, problemOf, withSettings } from './settings.ts';
import { findSimilarWork } from './similarity/similar-work.ts';
import { givenCode } from './similarity/starter.ts';

export interface GradeOptions extends OptionsOf<'grade'>, Caller {
  readonly out: string;
}

/**
 * Adds a download to the class in `options.out`, and brings every grade there up to date. With no `path` it does only the
 * second. If it fails or is stopped, the grades stay as they were.
 */
export async function grade(path: string | undefined, options: GradeOptions): Promise<GradeResult> {
  const { out, roster: source, encoding } = options;
  const folder = new GradingFolder(out);
  if (path === undefined && !folder.readRecord()?.handins.length)
    throw new InputError(`${out} holds no grades yet. Give the folder or zip of submissions.`);
  const roster = source === undefined ? undefined : { source, table: await readRosterTable(source, encoding) };
  const download = path === undefined ? undefined : await openDownload(path, source ? [out, source] : [out]);
  try {
    return await folder.change(async (transaction) => {
      const stored = folder.readRecord();
      const problem = await problemOf(folder, stored, options.problem);
      const record = withSettings(stored ?? emptyRecord(problem.name, options.seed ?? secretSeed()), problem, options);
      return gradeClass(
        { folder, transaction, problem, download, isNew: !stored },
        { ...record, roster: roster ?? record.roster },
        options,
      );
    });
  } finally {
    download?.close();
  }
}

interface Run {
  readonly folder: GradingFolder;
  readonly transaction: Transaction;
  readonly problem: Problem;
  readonly download: Download | undefined;
  readonly isNew: boolean;
}

async function gradeClass(
  { folder, transaction, problem, download, isNew }: Run,
  record: GradingRecord,
  options: GradeOptions,
): Promise<GradeResult> {
  const { jobs, signal, onProgress, nameOption = libraryName } = options;
  const { requireShortest, maxNodes, timeLimit, memoryLimit } = record.settings;
  const roster = rosterIn(record);
  const { list, layout, leftOut } = await enrol(classListOf(record, roster), download, options);
  const rows = classRows(list);
  const forced = handinsToRegrade(rows, options.regrade);
  const findPrograms = await programFinderFor(problem);
  const languages = await loadLanguages();
  const starter = { path: options.starter, isForgotten: forgotten(options).has('starter') };
  const given = await givenCode({ folder, transaction, problem }, starter, languages);
  if (isNew) await folder.keepSeed(problem.name, record.seed);
  const testSet = await classTests(folder, withStrictness(problem, requireShortest), record, {
    jobs,
    maxNodes,
    signal,
    onProgress,
  });
  await keepProblem(transaction, problem);
  const testsChecksum = await keepTests(transaction, testSet);

  const judge = new StoringJudge(await openJudge(testSet, { timeLimit, memoryLimit }, options), folder, transaction);
  const engine = new Engine({ judge, findPrograms, makeTests: async () => testSet });
  const rowsByKey = Map.groupBy(rows, ({ handin }) => handin?.key);
  const total = list.handins.length;
  let done = 0;
  const onJudged = ({ handin, findings }: JudgedHandin): void => {
    done++;
    for (const row of rowsByKey.get(handin.key) ?? [])
      onProgress?.({ type: 'graded', result: resultFor(row, findings, testSet, nameOption), done, total });
  };
  try {
    await judge.isolation();
    const judged: JudgedHandin[] = [];
    // Those to regrade go first, so that an identical submission shares their new result.
    for (const isRegrading of [true, false]) {
      judge.isRegrading = isRegrading;
      const handins = list.handins.filter((handin) => forced.has(handin) === isRegrading);
      judged.push(...(await judgeHandins(handins, { engine, languages, transaction }, signal, onJudged)));
    }
    const isolation = weakestOf(judged.map((one) => one.isolation)) ?? (await judge.isolation());
    const similar = findSimilarWork(rows, new Map(judged.map(({ handin, code }) => [handin.key, code])), given);
    await keepSimilarWork(transaction, similar);
    const outcomes = {
      record: { ...record, testsChecksum, handins: judged.map(({ handin }) => handin) },
      roster,
      findings: new Map(judged.map(({ handin, findings }) => [handin.key, findings])),
      similar,
      testSet,
      facts: { isolation, layout, leftOut: [...leftOut] },
    };
    return {
      ...(await writeOutputs(folder, transaction, outcomes, folder.readReport(), nameOption)),
      judged: judged.filter(({ wasJudged }) => wasJudged).length,
    };
  } finally {
    await engine.close();
  }
}

function handinsToRegrade(rows: readonly Row[], regrade: GradeOptions['regrade']): Set<Handin | undefined> {
  if (typeof regrade === 'boolean' || regrade === undefined)
    return new Set(regrade ? rows.map(({ handin }) => handin) : []);
  return new Set([regrade].flat().map((who) => handinOf(rows, who, 'regrade')));
}

async function openJudge(testSet: TestSet, limits: LimitOptions, options: GradeOptions): Promise<Judge> {
  const { redis, wait, out, isolation, jobs, onProgress } = options;
  if (redis === undefined) return new LocalJudge({ isolation, jobs, ...limits });
  const { openQueueJudge } = await import('../queue/queue-judge.ts');
  const notify = (message: string): void => onProgress?.({ type: 'notice', message });
  return openQueueJudge({ url: redis, runName: `${resolve(out)} ${testsIdOf(testSet)}`, limits, wait, notify });
}
