import { InputError, libraryName } from '../core/errors.ts';
import type { OptionsOf } from '../core/options.ts';
import { isFolder } from '../platform/files.ts';
import type { Caller } from '../results/events.ts';
import type { GradeResult } from '../results/grade-result.ts';
import { findingsIn } from '../results/result.ts';
import { readFinished, rosterIn } from './finished.ts';
import { GradingFolder } from './folder/grading-folder.ts';
import { keptKeyOf } from './folder/kept-files.ts';
import { keepTests } from './folder/kept-tests.ts';
import type { GradingRecord } from './folder/record-schema.ts';
import { classListOf, writeOutputs } from './outputs.ts';
import { identityOfEntry, type Roster } from './roster/roster.ts';
import { classRows, findStudent } from './rows.ts';

/** A removed submission stays in the folder, so that the decision can be taken back. */
function withRemoval(
  record: GradingRecord,
  roster: Roster | undefined,
  who: string,
  isRemoved: boolean,
): GradingRecord {
  const everyone = {
    ...record,
    removed: [],
    handins: record.handins.map((handin) => ({ ...handin, isRemoved: undefined })),
  };
  const { handin, entry, student } = findStudent(classRows(classListOf(isRemoved ? record : everyone, roster)), who);
  // Removing one member of a team leaves the others their submission.
  const ownKey = handin?.key === student.key ? handin.key : undefined;
  const identity = entry && identityOfEntry(entry);
  const others = record.removed.filter((other) => other !== identity);
  return {
    ...record,
    handins: record.handins.map((one) => (one.key === ownKey ? { ...one, isRemoved: isRemoved || undefined } : one)),
    removed: isRemoved && identity ? [...others, identity] : others,
  };
}

/** Records a decision about one student, and writes the outputs again. It runs no program. */
export async function adjust(path: string, who: string, options: OptionsOf<'adjust'> & Caller): Promise<GradeResult> {
  const { remove = false, clear = false, signal, nameOption = libraryName } = options;
  if (remove === clear) throw new InputError((option) => `Give either ${option('remove')} or ${option('clear')}.`);
  if (!isFolder(path)) throw new InputError(`There is no folder ${path}. Give the one that grade wrote.`);
  const folder = new GradingFolder(path);
  return folder.change(async (transaction) => {
    const { record, report, testSet } = await readFinished(folder, { signal });
    const roster = rosterIn(record);
    const outcomes = {
      record: { ...withRemoval(record, roster, who, remove), testsChecksum: await keepTests(transaction, testSet) },
      roster,
      findings: new Map(report.submissions.map((result) => [keptKeyOf(result), findingsIn(result)])),
      testSet,
      facts: { isolation: report.isolation },
    };
    return { ...(await writeOutputs(folder, transaction, outcomes, nameOption)), judged: 0 };
  });
}
