// Makes the class's report: each row's findings, scored, with its lateness, its decisions and its likenesses.

import { diagnostic } from '../core/diagnostics.ts';
import type { OptionNamer } from '../core/errors.ts';
import { listed } from '../core/wording.ts';
import type { TestSet } from '../problem/test-set.ts';
import { adjustedScore } from '../results/adjusted.ts';
import { reportOf } from '../results/report.ts';
import type { Findings, Report, SubmissionResult } from '../results/report-schema.ts';
import { resultOf, untested, withDiagnostics } from '../results/result.ts';
import { roundScore } from '../results/score.ts';
import type { SimilarWork } from '../results/similar-work.ts';
import { classDecisions, rowFinder } from './decisions.ts';
import type { GradingRecord, StoredDecision } from './folder/record-schema.ts';
import { deadlineOf } from './lateness/deadline.ts';
import { classLateness } from './lateness/lateness.ts';
import type { Roster } from './roster/roster.ts';
import { classListOf, classRows, type Row, withNobodyRemoved } from './rows.ts';
import { likenessesOf } from './similarity/likenesses.ts';

/** All that a run knows when it has judged. */
export interface Outcomes {
  readonly record: GradingRecord;
  readonly roster: Roster | undefined;
  /** By the key of the hand-in. */
  readonly findings: ReadonlyMap<string, Findings>;
  readonly similar: SimilarWork;
  readonly testSet: TestSet;
  readonly facts: Pick<Report, 'isolation' | 'layout' | 'leftOut'>;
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

/** Those about a removed row only wait for it to come back. */
function strayWarnings(strays: readonly StoredDecision[], { record, roster }: Outcomes, option: OptionNamer): string[] {
  if (strays.length === 0) return [];
  const rowsOf = rowFinder(classRows(withNobodyRemoved(classListOf(record, roster))));
  const names = [...new Set(strays.filter((stray) => rowsOf(stray).length === 0).map(({ about }) => about.label))];
  if (names.length === 0) return [];
  return [
    `Your decisions about ${listed(names, 10, '; ')} fit no row now. Record them again, and drop the old ones with adjust ${option('clear')}.`,
  ];
}

/** It has a result for each of `rows`, in their order. */
export function classReport(rows: readonly Row[], outcomes: Outcomes, nameOption: OptionNamer): Report {
  const { record, roster, findings, similar, testSet, facts } = outcomes;
  const deadline = deadlineOf(record.settings);
  const decisions = classDecisions(rows, record.decisions ?? []);
  const lateness = classLateness(rows, roster, (row) => decisions.byRow.get(row) ?? [], deadline, nameOption);
  const likenessOf = likenessesOf(rows, similar);
  const results = rows.map((row): SubmissionResult => {
    const { submittedAt, daysLate = 0 } = lateness.byRow.get(row) ?? {};
    const student = {
      ...row.student,
      submittedAt,
      late: daysLate > 0 || undefined,
      daysLate: daysLate || undefined,
      ...likenessOf(row),
    };
    const judged = resultFor({ ...row, student }, row.handin && findings.get(row.handin.key), testSet, nameOption);
    const share = judged.score === null ? 0 : Math.min(1, (daysLate * (deadline?.latePenalty ?? 0)) / 100);
    const adjustments = {
      latePenalty: roundScore(share * judged.maxScore) || undefined,
      decisions: decisions.byRow.get(row),
    };
    return { ...judged, score: adjustedScore(judged.score, adjustments), judgedScore: judged.score, ...adjustments };
  });
  const report = reportOf(testSet, facts.isolation, results);
  const warnings = [
    ...strayWarnings(decisions.strays, outcomes, nameOption),
    ...lateness.warnings,
    ...(report.warnings ?? []),
  ];
  return { ...report, ...facts, deadline, warnings };
}
