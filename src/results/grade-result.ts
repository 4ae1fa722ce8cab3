import type { Report, SubmissionResult } from './report-schema.ts';

export interface ScoreChange {
  readonly name: string;
  /** Undefined if the student had, or now has, no row. */
  readonly before: number | null | undefined;
  readonly after: number | null | undefined;
}

/** What a run of `grade` comes to. */
export interface GradeResult {
  readonly report: Report;
  /** How many were run, and not taken from the folder. */
  readonly judged: number;
  /** The import files that hold a grade. */
  readonly imports: readonly { readonly name: string; readonly rows: number; readonly points: number }[];
  /** The zips of feedback that a course system takes. */
  readonly handbacks: readonly { readonly name: string; readonly submissions: number }[];
  /** Undefined on a folder's first complete run. */
  readonly changes: readonly ScoreChange[] | undefined;
}

export interface AdjustResult extends GradeResult {
  /** Undefined if the student now has no row. */
  readonly adjusted: SubmissionResult | undefined;
  /** Those that the folder did not have before. */
  readonly newWarnings: string[];
}
