import { type FileEntry, textEntry } from '../../platform/files.ts';
import { renderFeedbackPage } from '../../report/html/feedback-page.ts';
import type { StudentResult } from '../../results/for-student.ts';
import { idOfKind } from '../imports/import-file.ts';
import type { Row } from '../rows.ts';

/**
 * Moodle splits a folder's name at each `_`, and reads only the number. In an assignment for teams it takes that for a
 * group's, so a participant's number would send the page to strangers.
 */
function addressOf(row: Row, isTeamwork: boolean): { name: string; id: string | undefined } {
  const { student, handin, entry } = row;
  const sender = handin?.sender.system === 'moodle' ? handin.sender : undefined;
  if (student.group !== undefined) return { name: student.group, id: sender?.id };
  const mayBeTeamwork = isTeamwork || (!sender && entry?.group !== undefined);
  return { name: student.name, id: mayBeTeamwork ? undefined : idOfKind(row, 'moodle') };
}

export function moodleFeedback(row: Row, isTeamwork: boolean, feedback: () => StudentResult): FileEntry | undefined {
  const { name, id } = addressOf(row, isTeamwork);
  if (id === undefined || !/^\d+$/.test(id)) return undefined;
  const safeName =
    name
      .replace(/[^\p{L}\p{M}\p{N}-]+/gu, ' ')
      .trim()
      .slice(0, 60) || 'Student';
  return textEntry(`${safeName}_${id}_assignsubmission_file/feedback.html`, renderFeedbackPage([feedback()]));
}
