import { groupBy } from '../../core/group-by.ts';
import { listed } from '../../core/wording.ts';
import type { FileEntry } from '../../platform/files.ts';
import { unadjusted } from '../../results/adjusted.ts';
import { forStudent, type StudentResult } from '../../results/for-student.ts';
import type { Report } from '../../results/report-schema.ts';
import { loadLanguages } from '../../submission/languages.ts';
import { keptPath, readKept } from '../folder/kept-files.ts';
import type { Transaction } from '../folder/transaction.ts';
import type { Gradable } from '../imports/import-file.ts';
import type { Row } from '../rows.ts';
import { canvasFeedback } from './canvas.ts';
import { moodleFeedback } from './moodle.ts';

export interface Handbacks {
  /** By name. An empty one must not be left from an earlier run. */
  readonly zips: ReadonlyMap<string, readonly FileEntry[]>;
  readonly warnings: readonly string[];
}

const CANVAS_ZIP = 'canvas-feedback.zip';
const MOODLE_ZIP = 'moodle-feedback.zip';

/** A file goes to whoever owns a submission, so a team's has none of its members' own adjustments. */
function feedbackFor(report: Report, { result, student }: Gradable): StudentResult {
  return forStudent(report, student.group === undefined ? result : unadjusted(result));
}

/** Only those who get a grade get feedback, so no doubt about a row is ever handed back. */
export async function handbacksFor(
  gradable: readonly Gradable[],
  report: Report,
  transaction: Transaction,
): Promise<Handbacks> {
  const senders = [...groupBy(gradable, (row) => row.handin ?? row).values()].map(([row]) => row);
  const isTeamwork = report.submissions.some(
    ({ student }) => student?.group !== undefined || student?.idKind === 'moodle-group',
  );
  const moodle = senders.flatMap((row) => moodleFeedback(row, isTeamwork, () => feedbackFor(report, row)) ?? []);
  const languages = await loadLanguages();
  const canvas: FileEntry[] = [];
  const unserved: Row[] = [];
  for (const row of senders) {
    if (row.handin?.sender.system !== 'canvas') continue;
    const { key, attachments = [], match } = row.handin;
    const kept = (await readKept(transaction.pathOf(keptPath(key)))) ?? [];
    // A submission that was matched by hand goes back to the account that sent it, which may be a partner's.
    const feedback = match === undefined ? feedbackFor(report, row) : forStudent(report, unadjusted(row.result));
    const file = await canvasFeedback(attachments, kept, feedback, languages);
    if (file) canvas.push(file);
    else unserved.push(row);
  }
  const names = listed(
    unserved.map(({ label }) => label),
    3,
    '; ',
  );
  return {
    zips: new Map([
      [MOODLE_ZIP, moodle],
      [CANVAS_ZIP, canvas],
    ]),
    warnings: names
      ? [
          `${CANVAS_ZIP} has nothing for ${names}: no upload of theirs can carry a comment. Send their pages from feedback/.`,
        ]
      : [],
  };
}
