import { InputError, libraryName } from '../core/errors.ts';
import type { OptionsOf } from '../core/options.ts';
import { filesFingerprint, isFolder } from '../platform/files.ts';
import type { Caller } from '../results/events.ts';
import type { AdjustResult } from '../results/grade-result.ts';
import { findingsIn } from '../results/result.ts';
import { checkRequest, decide } from './decide.ts';
import { readFinished, rosterIn } from './finished.ts';
import { GradingFolder } from './folder/grading-folder.ts';
import { keptKeyOf, keptPath, readKept } from './folder/kept-files.ts';
import { readSimilarWork } from './folder/kept-similar.ts';
import { keepTests } from './folder/kept-tests.ts';
import type { GradingRecord, StoredHandin } from './folder/record-schema.ts';
import { writeOutputs } from './outputs.ts';

/** A record of format version 1 does not name the files that it keeps, and a decision must know what it was made on. */
async function withFilesIds(record: GradingRecord, folder: GradingFolder): Promise<GradingRecord> {
  const handins: StoredHandin[] = [];
  for (const handin of record.handins) {
    const files = handin.hasFiles && !handin.filesId && (await readKept(folder.pathOf(keptPath(handin.key))));
    handins.push(files ? { ...handin, filesId: filesFingerprint(files) } : handin);
  }
  return { ...record, handins };
}

/** Records a decision about one student, and writes the outputs again. It runs no program. */
export async function adjust(path: string, who: string, options: OptionsOf<'adjust'> & Caller): Promise<AdjustResult> {
  const { signal, nameOption = libraryName } = options;
  checkRequest(options);
  if (!isFolder(path)) throw new InputError(`There is no folder ${path}. Give the one that grade wrote.`);
  const folder = new GradingFolder(path);
  return folder.change(async (transaction) => {
    const { record: stored, report, testSet } = await readFinished(folder, { signal });
    const roster = rosterIn(stored);
    const maxScore = report.submissions[0]?.maxScore ?? 0;
    const { record, label } = decide(await withFilesIds(stored, folder), roster, who, options, maxScore);
    const outcomes = {
      record: { ...record, testsChecksum: await keepTests(transaction, testSet) },
      roster,
      findings: new Map(report.submissions.map((result) => [keptKeyOf(result), findingsIn(result)])),
      similar: readSimilarWork(folder),
      testSet,
      facts: { isolation: report.isolation, layout: report.layout, leftOut: report.leftOut },
    };
    const written = await writeOutputs(folder, transaction, outcomes, report, nameOption);
    const newWarnings = written.report.warnings?.filter((warning) => !report.warnings?.includes(warning)) ?? [];
    return {
      ...written,
      judged: 0,
      newWarnings,
      adjusted: written.report.submissions.find(({ name }) => name === label),
    };
  });
}
