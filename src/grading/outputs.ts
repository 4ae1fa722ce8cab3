// Turns the class's findings into the grading folder's files.

import { basename } from 'node:path';
import type { OptionNamer } from '../core/errors.ts';
import { zipEntries } from '../platform/zip.ts';
import { renderGrades, toCsv } from '../report/csv.ts';
import { renderClassPage } from '../report/html/class-page.ts';
import { renderFeedbackPage } from '../report/html/feedback-page.ts';
import { toJson } from '../report/json.ts';
import { forStudent } from '../results/for-student.ts';
import type { GradeResult, ScoreChange } from '../results/grade-result.ts';
import type { Report, SubmissionResult } from '../results/report-schema.ts';
import { classReport, type Outcomes } from './class-report.ts';
import { type GradingFolder, REPORT_FILE } from './folder/grading-folder.ts';
import { saveEditedSheets, writeSheets } from './folder/sheets.ts';
import type { Transaction } from './folder/transaction.ts';
import { handbacksFor } from './handback/handbacks.ts';
import { gradableRows } from './imports/import-file.ts';
import { importsFor } from './imports/imports.ts';
import { classListOf, classRows } from './rows.ts';

function pageOf({ student }: SubmissionResult): string {
  return `feedback/${basename(student?.key ?? '')}.html`;
}

async function writePages(transaction: Transaction, report: Report, previous: Report | undefined): Promise<void> {
  const pages = new Set(report.submissions.map(pageOf));
  for (const page of previous?.submissions.map(pageOf) ?? []) if (!pages.has(page)) transaction.remove(page);
  for (const result of report.submissions)
    await transaction.write(pageOf(result), renderFeedbackPage([forStudent(report, result)]));
}

/** Adds the record and every output to the transaction. `previous` is the report that the folder has now. */
export async function writeOutputs(
  folder: GradingFolder,
  transaction: Transaction,
  outcomes: Outcomes,
  previous: Report | undefined,
  nameOption: OptionNamer,
): Promise<Omit<GradeResult, 'judged'>> {
  const { record, roster, similar } = outcomes;
  const rows = classRows(classListOf(record, roster));
  const scored = classReport(rows, outcomes, nameOption);
  const gradable = gradableRows(rows, scored, roster, record);
  const { files, changedAt, ...imports } = importsFor(rows, gradable, scored, roster, record, nameOption);
  const { zips, ...handbacks } = await handbacksFor(gradable, scored, transaction);
  const edits = await saveEditedSheets(folder, transaction, record, nameOption);
  const warnings = [
    ...folder.repairs,
    ...edits,
    ...imports.warnings,
    ...handbacks.warnings,
    ...(scored.warnings ?? []),
  ];
  const report = { ...scored, warnings };
  const changes = previous && scoreChanges(previous, report);

  await writePages(transaction, report, previous);
  await transaction.write('index.html', renderClassPage(report, { similar, changes }));
  await transaction.write(REPORT_FILE, toJson(report), true);
  for (const [name, entries] of zips) {
    if (entries.length > 0) await transaction.write(name, await zipEntries(entries));
    else transaction.remove(name);
  }
  const tables = [...files].map(([name, file]) => [name, file && toCsv([...file.head, ...file.rows])] as const);
  const sheets = await writeSheets(transaction, new Map([['grades.csv', renderGrades(report)], ...tables]));
  // Once the column has grades, it can no longer be told by being empty.
  const assignment = record.settings.assignment ?? [...files.values()].find((file) => file?.assignment)?.assignment;
  await folder.writeRecord(transaction, { ...record, settings: { ...record.settings, assignment }, changedAt, sheets });
  return {
    report,
    imports: [...files].flatMap(([name, file]) =>
      file?.rows.length ? { name, rows: file.rows.length, points: file.points } : [],
    ),
    handbacks: [...zips].flatMap(([name, { length }]) => (length > 0 ? { name, submissions: length } : [])),
    changes,
  };
}

/** A student goes by their name, or by their key if a roster or a namesake has changed that. */
function scoreChanges(previous: Report, report: Report): ScoreChange[] {
  const names = new Set(report.submissions.map(({ name }) => name));
  const byName = new Map(previous.submissions.map((result) => [result.name, result]));
  const gone = new Map(
    previous.submissions.filter(({ name }) => !names.has(name)).map((result) => [result.student?.key, result]),
  );
  const changes = report.submissions.map(({ name, student, score }): ScoreChange => {
    const earlier = byName.get(name) ?? gone.get(student?.key);
    if (!byName.has(name)) gone.delete(student?.key);
    return { name, before: earlier?.score, after: score };
  });
  const dropped = [...gone.values()].map(({ name, score }) => ({ name, before: score, after: undefined }));
  return [...changes, ...dropped].filter(({ before, after }) => before !== after);
}
