import { type Diagnostic, isCause, isRosterNote, type Remedies, withAdvice } from '../core/diagnostics.ts';
import type { Test, TestGroup, TestSet } from '../problem/test-set.ts';
import type { Findings, SubmissionResult, TestResult } from './report-schema.ts';
import { scoresOf } from './score.ts';

export function notRun(test: Test, verdict: 'SKIP' | 'JE', message?: string): TestResult {
  return { id: test.id, group: test.group, verdict, message, cpuMs: null, wallMs: null, memoryKb: null };
}

/** The findings on a submission that no test was run on. */
export function untested({ tests }: TestSet, verdict: 'CE' | 'JE' | 'SKIP', cause: Diagnostic): Findings {
  return { language: null, verdict, diagnostics: [cause], tests: tests.map((test) => notRun(test, 'SKIP')) };
}

/** Puts `first` before the diagnostics that they have. */
export function withDiagnostics(first: readonly Diagnostic[], findings: Findings): Findings {
  return { ...findings, diagnostics: [...first, ...findings.diagnostics] };
}

/** A result's `message` and `notes`. */
export function inWords(
  diagnostics: readonly Diagnostic[],
  describe: (diagnostic: Diagnostic) => string,
): { message: string | undefined; notes: string[] } {
  return {
    message: diagnostics.filter(isCause).map(describe).at(0),
    notes: diagnostics.filter((other) => !isCause(other)).map(describe),
  };
}

/** Scores findings, and puts them into words for the staff. */
export function resultOf(
  name: string,
  { language, verdict, tests, ...details }: Findings,
  groups: readonly TestGroup[],
  remedies: Remedies = {},
): SubmissionResult {
  const words = inWords(details.diagnostics, (given) => withAdvice(given, remedies));
  return { name, language, verdict, ...scoresOf(groups, { verdict, tests }), ...words, ...details, tests };
}

/** The notes, in the staff's words, whose diagnostics pass a test. */
export function notesWhere(
  { diagnostics, notes = [] }: SubmissionResult,
  test: (given: Diagnostic) => boolean,
): string[] {
  const sources = diagnostics.filter((other) => !isCause(other));
  return notes.filter((_, index) => sources[index] && test(sources[index]));
}

/** The inverse of `resultOf`, less what a roster added. */
export function findingsIn(result: SubmissionResult): Findings {
  const { language, verdict, compilerOutput, toolchain, worker, timeLimitMs, memoryLimitKb, tests } = result;
  const diagnostics = result.diagnostics.filter((given) => !isRosterNote(given));
  return { language, verdict, diagnostics, compilerOutput, toolchain, worker, timeLimitMs, memoryLimitKb, tests };
}
