// How each thing that `adjust` can be told changes a grading record.

import { InputError } from '../core/errors.ts';
import type { OptionsOf } from '../core/options.ts';
import { grouped } from '../core/wording.ts';
import { aboutRow, rowFinder } from './decisions.ts';
import type { GradingRecord, StoredDecision } from './folder/record-schema.ts';
import { identityOfEntry, type Roster } from './roster/roster.ts';
import { classListOf, classRows, findStudent, type Row, withNobodyRemoved } from './rows.ts';

type Options = OptionsOf<'adjust'>;
type Matter = Pick<Options, 'score' | 'add' | 'comment' | 'extension' | 'daysLate'>;

const MAX_COMMENT = 5000;

function matterOf({ score, add, comment, extension, daysLate }: Options): Matter | undefined {
  const matter = { score, add, comment: comment?.trim() || undefined, extension, daysLate };
  return Object.values(matter).some((value) => value !== undefined) ? matter : undefined;
}

export function checkRequest(options: Options): void {
  const { remove, clear, confirm, comment = '' } = options;
  const isKeeping = matterOf(options) || clear || confirm;
  if (remove && isKeeping) throw new InputError((option) => `${option('remove')} drops the row. Give it alone.`);
  if (!remove && !isKeeping) {
    throw new InputError(
      (option) =>
        `Say what to record, with ${(['score', 'add', 'comment', 'extension', 'daysLate', 'confirm', 'clear'] as const).map((name) => option(name)).join(', ')} or ${option('remove')}.`,
    );
  }
  if (comment.length > MAX_COMMENT)
    throw new InputError((option) => `${option('comment')} is over ${grouped(MAX_COMMENT)} characters. Shorten it.`);
}

/** A removed submission stays in the folder, so that the decision can be taken back. */
function withRemoval(record: GradingRecord, { handin, entry, student }: Row, isRemoved: boolean): GradingRecord {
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

/** The record with the instructor's word on one student in it, and that student's name in the grades. */
export function decide(
  record: GradingRecord,
  roster: Roster | undefined,
  who: string,
  options: Options,
  maxScore: number,
): { record: GradingRecord; label: string } {
  const { remove = false, clear = false, confirm = false, score = 0 } = options;
  if (score > maxScore) {
    throw new InputError(
      (option) =>
        `${option('score')} cannot be ${score}, as the full score is ${maxScore}. Give extra credit with ${option('add')}.`,
    );
  }
  const { decisions = [] } = record;
  const list = classListOf(record, roster);
  const rows = classRows(clear ? withNobodyRemoved(list) : list);
  const rowsOf = rowFinder(rows);
  const notStray = decisions.filter((one) => one.about.label !== who || rowsOf(one).length > 0);
  if (clear && notStray.length < decisions.length) return { record: { ...record, decisions: notStray }, label: who };

  const row = findStudent(rows, who);
  const { filesId } = row.handin ?? {};
  // What was decided for a whole team stays so for its other members.
  const revised = decisions.flatMap((decision): StoredDecision[] => {
    const owners = rowsOf(decision);
    if (!owners.includes(row) || !(clear || confirm)) return [decision];
    const others = owners.filter((owner) => owner !== row).map((owner) => ({ ...decision, about: aboutRow(owner) }));
    return clear ? others : [...others, { ...decision, about: aboutRow(row), filesId }];
  });
  const matter = matterOf(options);
  const at = new Date().toISOString().replace(/\.\d+Z$/, 'Z');
  const added = matter ? [{ at, about: aboutRow(row), filesId, ...matter }] : [];
  const listed = remove || clear ? withRemoval(record, row, remove) : record;
  return { record: { ...listed, decisions: [...revised, ...added] }, label: row.label };
}
