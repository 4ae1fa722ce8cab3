import { type Diagnostic, diagnostic } from '../core/diagnostics.ts';
import { type TestSet, testsIdOf } from '../problem/test-set.ts';
import type { Isolation } from '../sandbox/levels.ts';
import type { Report, StoredReport, SubmissionResult } from './report-schema.ts';
import { scoresOf } from './score.ts';
import { speedWarnings } from './worker-speeds.ts';

export function reportOf(testSet: TestSet, isolation: Isolation, submissions: SubmissionResult[]): Report {
  const { problem, seed, groups } = testSet;
  return {
    formatVersion: 1,
    problem: problem.name,
    seed,
    isolation,
    testsId: testsIdOf(testSet),
    letters: problem.output.letters,
    withGoal: problem.input.withGoal,
    warnings: speedWarnings(submissions),
    groups: [...groups],
    submissions,
  };
}

/** Fills in what a stored report may lack. Its scores and its words stay as they were written. */
export function openReport(stored: StoredReport): Report {
  const submissions = stored.submissions.map((result) => ({
    ...result,
    groups: result.groups ?? scoresOf(stored.groups, result).groups,
    diagnostics: (result.diagnostics as Diagnostic[] | undefined) ?? [
      ...(result.message ? [diagnostic('judge-failed', { cause: result.message })] : []),
      ...(result.notes ?? []).map((note) => diagnostic('stored-note', { note })),
    ],
  }));
  return { ...stored, submissions };
}
