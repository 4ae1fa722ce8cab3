import { rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { renderCanvas, renderGrades, renderMoodle } from '../report/csv.ts';
import { renderClassPage } from '../report/html/class-page.ts';
import { renderFeedbackPage } from '../report/html/feedback-page.ts';
import { toJson } from '../report/json.ts';
import { forStudent } from '../results/for-student.ts';
import type { ScoreChange } from '../results/grade-result.ts';
import type { Report } from '../results/report-schema.ts';
import type { GradingFolder } from './grading-folder.ts';
import { REPORT_FILE } from './grading-folder.ts';

function pageOf(key = ''): string {
  return join('feedback', `${basename(key)}.html`);
}

export async function writeOutputs(folder: GradingFolder, report: Report, previous: Report | undefined): Promise<void> {
  const current = new Set(report.submissions.map(({ student }) => student?.key));
  for (const { student } of previous?.submissions ?? []) {
    if (!current.has(student?.key)) await rm(join(folder.path, pageOf(student?.key)), { force: true });
  }
  for (const result of report.submissions)
    await folder.write(pageOf(result.student?.key), renderFeedbackPage([forStudent(report, result)]));
  await folder.write('index.html', renderClassPage(report));
  await folder.write('grades.csv', renderGrades(report), true);
  await folder.write('canvas.csv', renderCanvas(report));
  await folder.write('moodle.csv', renderMoodle(report));
  // Last, so that a run that stops here still knows the old scores next time.
  await folder.write(REPORT_FILE, toJson(report), true);
}

export function scoreChanges(previous: Report, report: Report): ScoreChange[] {
  const [before, after] = [previous, report].map(
    ({ submissions }) => new Map(submissions.map((result) => [result.student?.key, result])),
  );
  return [...new Map([...before, ...after])]
    .map(([key, { name }]) => ({ name, before: before.get(key)?.score, after: after.get(key)?.score }))
    .filter((change) => change.before !== change.after);
}
