import type { SubmissionResult, TestResult } from './report-schema.ts';

export type ProgressEvent =
  | { readonly type: 'building'; readonly submission: string }
  | {
      readonly type: 'test';
      readonly submission: string;
      readonly test: TestResult;
      readonly done: number;
      readonly total: number;
    }
  | { readonly type: 'judged'; readonly result: SubmissionResult };

export interface Observed {
  readonly onProgress?: (event: ProgressEvent) => void;
  readonly signal?: AbortSignal;
}
