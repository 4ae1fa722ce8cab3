// Turns the class's findings into the grading folder's files.

import { basename } from 'node:path';
import { diagnostic } from '../core/diagnostics.ts';
import type { OptionNamer } from '../core/errors.ts';
import type { TestSet } from '../problem/test-set.ts';
import { renderGrades, toCsv } from '../report/csv.ts';
import { renderClassPage } from '../report/html/class-page.ts';
import { renderFeedbackPage } from '../report/html/feedback-page.ts';
import { toJson } from '../report/json.ts';
import { forStudent } from '../results/for-student.ts';
import type { GradeResult, ScoreChange } from '../results/grade-result.ts';
import { reportOf } from '../results/report.ts';
import type { Findings, Report, SubmissionResult } from '../results/report-schema.ts';
import { resultOf, untested, withDiagnostics } from '../results/result.ts';
import { type GradingFolder, REPORT_FILE } from './folder/grading-folder.ts';
import type { GradingRecord } from './folder/record-schema.ts';
import type { Transaction } from './folder/transaction.ts';
import { importsFor } from './imports/imports.ts';
import type { Roster } from './roster/roster.ts';
import { type ClassList, classRows, type Row } from './rows.ts';
import { twinsOf } from './twins.ts';

/** All that a run knows when it has judged. */
export interface Outcomes {
  readonly record: GradingRecord;
  readonly roster: Roster | undefined;
  /** By the key of the hand-in. */
  readonly findings: ReadonlyMap<string, Findings>;
  readonly testSet: TestSet;
  readonly facts: Pick<Report, 'isolation' | 'layout' | 'leftOut'>;
}

export function classListOf({ handins, removed, settings }: GradingRecord, roster: Roster | undefined): ClassList {
  return { handins, roster, removed, layout: settings.layout, hasMoodleTeams: settings.hasMoodleTeams };
}

export function resultFor(
  { label, student, handin, diagnostics }: Row,
  findings: Findings | undefined,
  testSet: TestSet,
  nameOption: OptionNamer,
): SubmissionResult {
  const known = findings ?? untested(testSet, 'SKIP', diagnostic(handin ? 'not-judged' : 'nothing-submitted', {}));
  const remedies = { entry: nameOption('entry', `${student.key}=FILE`) };
  return { ...resultOf(label, withDiagnostics(diagnostics, known), testSet.groups, remedies), student };
}

function pageOf({ student }: SubmissionResult): string {
  return `feedback/${basename(student?.key ?? '')}.html`;
}

/** Adds the record and every output to the transaction. */
export async function writeOutputs(
  folder: GradingFolder,
  transaction: Transaction,
  { record, roster, findings, testSet, facts }: Outcomes,
  nameOption: OptionNamer,
): Promise<Omit<GradeResult, 'judged'>> {
  const rows = classRows(classListOf(record, roster));
  const twins = twinsOf(rows);
  const results = rows.map((row) => {
    const sameAs = twins.get(row);
    const student = { ...row.student, sameAs: sameAs?.length ? sameAs : undefined };
    return resultFor({ ...row, student }, row.handin && findings.get(row.handin.key), testSet, nameOption);
  });
  const scored = { ...reportOf(testSet, facts.isolation, results), ...facts };
  const { files, warnings, changedAt } = importsFor(rows, scored, roster, record, nameOption);
  const report = { ...scored, warnings: [...folder.repairs, ...warnings, ...(scored.warnings ?? [])] };

  const pages = new Set(results.map(pageOf));
  const previous = folder.readReport();
  for (const page of previous?.submissions.map(pageOf) ?? []) if (!pages.has(page)) transaction.remove(page);
  for (const result of results)
    await transaction.write(pageOf(result), renderFeedbackPage([forStudent(report, result)]));
  await transaction.write('index.html', renderClassPage(report));
  await transaction.write('grades.csv', renderGrades(report), true);
  await transaction.write(REPORT_FILE, toJson(report), true);
  for (const [name, file] of files) {
    if (file) await transaction.write(name, toCsv([...file.head, ...file.rows]));
    else transaction.remove(name);
  }
  // Once the column has grades, it can no longer be told by being empty.
  const assignment = record.settings.assignment ?? [...files.values()].find((file) => file?.assignment)?.assignment;
  await folder.writeRecord(transaction, { ...record, settings: { ...record.settings, assignment }, changedAt });
  return {
    report,
    imports: [...files].flatMap(([name, file]) =>
      file?.rows.length ? { name, rows: file.rows.length, points: file.points } : [],
    ),
    changes: previous && scoreChanges(previous, report),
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
