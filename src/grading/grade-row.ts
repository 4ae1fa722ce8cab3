import { diagnosticOf } from '../core/diagnostic-errors.ts';
import type { Diagnostic } from '../core/diagnostics.ts';
import { diagnostic } from '../core/diagnostics.ts';
import type { OptionNamer } from '../core/errors.ts';
import { InputError, JudgeError } from '../core/errors.ts';
import type { Engine } from '../judge/engine.ts';
import type { ScheduleOptions } from '../judge/schedule.ts';
import type { Findings, SubmissionResult } from '../results/report-schema.ts';
import { resultOf, untested, withDiagnostics } from '../results/result.ts';
import type { Isolation } from '../sandbox/levels.ts';
import { takeIn } from '../submission/intake.ts';
import type { Project } from '../submission/project.ts';
import type { Submission } from '../submission/submission.ts';
import type { GradingFolder } from './grading-folder.ts';
import type { LabelledRow } from './rows.ts';
import { sourceIdOf } from './twins.ts';

export interface GradedRow {
  readonly result: SubmissionResult;
  /** Equal for submissions with the same source. */
  readonly sourceId?: string;
  /** It was run now, and not taken from the folder. */
  readonly wasJudged: boolean;
  readonly isolation?: Isolation;
}

export interface RowSettings extends Pick<ScheduleOptions, 'lanes' | 'signal'> {
  /** The file that the instructor chose. */
  readonly entry: string | undefined;
  readonly nameOption: OptionNamer;
}

/** Gives one row its result. It throws only for a fault that would stop every row, such as a full disk. */
export async function gradeRow(
  { student, files, diagnostics, label }: LabelledRow,
  engine: Engine,
  folder: GradingFolder,
  { entry, nameOption, lanes, signal }: RowSettings,
): Promise<GradedRow> {
  const testSet = await engine.tests();
  const remedies = { entry: nameOption('entry', `${student.key}=FILE`) };
  const personal = (findings: Findings): SubmissionResult => ({
    ...resultOf(label, withDiagnostics(diagnostics, findings), testSet.groups, remedies),
    student,
  });
  const unscored = (verdict: 'SKIP' | 'JE', cause: Diagnostic): GradedRow => ({
    result: personal(untested(testSet, verdict, cause)),
    wasJudged: false,
  });
  if (!files?.length) return unscored('SKIP', diagnostic(files ? 'no-files' : 'nothing-submitted', {}));
  let submission: Submission;
  let project: Project;
  try {
    submission = { ...(await takeIn('The submission', files)), entry };
    await folder.keepSubmission(student.key, submission.files);
    project = await engine.programOf(submission, signal);
  } catch (error) {
    if (error instanceof JudgeError) throw error;
    return unscored(error instanceof InputError ? 'SKIP' : 'JE', diagnosticOf(error));
  }
  const { findings, wasStored, isolation } = await engine.examine(submission, { lanes, signal });
  return { result: personal(findings), sourceId: sourceIdOf(project), wasJudged: !wasStored, isolation };
}
