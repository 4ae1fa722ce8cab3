import pMap from 'p-map';
import { listed } from '../../core/wording.ts';
import type { FileEntry } from '../../platform/files.ts';
import { unadjusted } from '../../results/adjusted.ts';
import { forStudent, type StudentResult } from '../../results/for-student.ts';
import type { Report } from '../../results/report-schema.ts';
import { loadLanguages } from '../../submission/languages.ts';
import { keptPath, readKept } from '../folder/kept-files.ts';
import type { Transaction } from '../folder/transaction.ts';
import type { Gradable } from '../imports/import-file.ts';
import { canvasFeedback } from './canvas.ts';
import { moodleFeedback } from './moodle.ts';

export interface Handbacks {
  /** By name. An empty one must not be left from an earlier run. */
  readonly zips: ReadonlyMap<string, readonly FileEntry[]>;
  readonly warnings: readonly string[];
}

/** A file goes to whoever owns a submission, so a team's has none of its members' own adjustments. */
function feedbackFor(report: Report, { result, student }: Gradable): StudentResult {
  return forStudent(report, student.group === undefined ? result : unadjusted(result));
}

type Served = readonly (readonly [Gradable, FileEntry | undefined])[];

function forMoodle(senders: readonly Gradable[], report: Report): Served {
  const isTeamwork = report.submissions.some(
    ({ student }) => student?.group !== undefined || student?.idKind === 'moodle-group',
  );
  return senders.map((row) => [row, moodleFeedback(row, isTeamwork, () => feedbackFor(report, row))]);
}

async function forCanvas(senders: readonly Gradable[], report: Report, transaction: Transaction): Promise<Served> {
  const languages = await loadLanguages();
  const fileFor = async (row: Gradable): Promise<FileEntry | undefined> => {
    if (!row.handin?.attachments) return undefined;
    const { key, attachments, match } = row.handin;
    const kept = (await readKept(transaction.pathOf(keptPath(key)))) ?? [];
    // A submission that was matched by hand goes back to the account that sent it, which may be a partner's.
    const feedback = match === undefined ? feedbackFor(report, row) : forStudent(report, unadjusted(row.result));
    return canvasFeedback(attachments, kept, feedback, languages);
  };
  return pMap(senders, async (row) => [row, await fileFor(row)] as const, { concurrency: 1 });
}

/** Only those who get a grade get feedback, so no doubt about a row is ever handed back. */
export async function handbacksFor(
  gradable: readonly Gradable[],
  report: Report,
  transaction: Transaction,
): Promise<Handbacks> {
  const senders = [...Map.groupBy(gradable, (row) => row.handin ?? row).values()].map(([row]) => row);
  const served = { moodle: forMoodle(senders, report), canvas: await forCanvas(senders, report, transaction) };
  const zips = new Map<string, FileEntry[]>();
  const warnings: string[] = [];
  for (const [system, files] of Object.entries(served)) {
    const name = `${system}-feedback.zip`;
    zips.set(
      name,
      files.flatMap(([, file]) => file ?? []),
    );
    const unserved = files.flatMap(([{ handin, label }, file]) => (handin && !file ? label : []));
    if (unserved.length > 0 && senders.some(({ student }) => student.system === system))
      warnings.push(`${name} can carry nothing back to ${listed(unserved, 3, '; ')}. Send their pages from feedback/.`);
  }
  return { zips, warnings };
}
