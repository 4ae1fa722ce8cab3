import type { OptionNamer } from '../core/errors.ts';
import type { SolverEvent } from '../solver/solution.ts';
import type { SubmissionResult, TestResult } from './report-schema.ts';

export type ProgressEvent =
  | SolverEvent
  | { readonly type: 'building'; readonly submission: string }
  | {
      readonly type: 'test';
      readonly submission: string;
      readonly test: TestResult;
      readonly done: number;
      readonly total: number;
    }
  | { readonly type: 'graded'; readonly result: SubmissionResult; readonly done: number; readonly total: number }
  | { readonly type: 'stress'; readonly checked: number; readonly share: number; readonly remainingMs: number }
  | { readonly type: 'shrinking' }
  | { readonly type: 'notice'; readonly message: string }
  | { readonly type: 'judged'; readonly result: SubmissionResult };

export interface Observed {
  readonly onProgress?: (event: ProgressEvent) => void;
  readonly signal?: AbortSignal;
}

/** Whoever calls a command's function: the command line, or the library. */
export interface Caller extends Observed {
  /** The default gives the library's names. */
  readonly nameOption?: OptionNamer;
}
