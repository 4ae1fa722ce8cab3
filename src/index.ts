// The library. The command line calls the same workflows.
import { InputError } from './errors.ts';
import type { Report } from './judge/report-schema.ts';
import { inRange, type NumericOption, RANGES } from './ranges.ts';
import { ISOLATION_LEVELS } from './sandbox/types.ts';
import { ALGORITHMS, type SolverOptions } from './solver/solution.ts';
import type { BoardLike } from './workflows/boards.ts';
import type { CheckResult } from './workflows/check.ts';
import { type GenerateOptions, generateChunks } from './workflows/generate.ts';
import type { GradeOptions, Grading } from './workflows/grade/grade.ts';
import type { JudgeOptions } from './workflows/judge.ts';
import { type SolveOptions, type SolveResult, solveAll } from './workflows/solve.ts';
import type { StressOptions, StressResult } from './workflows/stress/stress.ts';
import type { ProblemOptions } from './workflows/test-options.ts';

export type { Reason } from './checker/check-answer.ts';
export { InputError, JudgeError } from './errors.ts';
export type { ProgressEvent } from './judge/events.ts';
export type { Comparison, Evidence, Student, SubmissionResult, TestResult, Verdict } from './judge/report-schema.ts';
export type {
  BoardLike,
  CheckResult,
  GenerateOptions,
  GradeOptions,
  Grading,
  JudgeOptions,
  Report,
  SolveOptions,
  SolveResult,
  StressOptions,
  StressResult,
};

export interface CheckOptions extends ProblemOptions, SolverOptions {}

const CHOICES: Readonly<Record<string, readonly unknown[]>> = {
  isolation: ['auto', ...ISOLATION_LEVELS],
  algorithm: ALGORITHMS,
};

/** Holds a caller to what the command line would accept. */
function checked<T extends { signal?: AbortSignal; seed?: string }>(options: T): T {
  options.signal?.throwIfAborted();
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined) continue;
    if (name in RANGES) inRange(name as NumericOption, value, name);
    if (CHOICES[name]?.includes(value) === false)
      throw new InputError(`${name} cannot be ${value}. Use ${CHOICES[name].join(', ')}.`);
  }
  return options.seed === undefined ? options : { ...options, seed: String(options.seed) };
}

/** Judges files or folders. A rejection is in the report; only bad input and a broken set-up throw. */
export async function judge(submissions: string | readonly string[], options: JudgeOptions = {}): Promise<Report> {
  return (await import('./workflows/judge.ts')).judge(submissions, checked(options));
}

/** A shortest path for one board, or for each of several. */
export function solve(board: BoardLike, options?: SolveOptions): Promise<SolveResult>;
export function solve(boards: readonly BoardLike[], options?: SolveOptions): Promise<SolveResult[]>;
export async function solve(
  given: BoardLike | readonly BoardLike[],
  options: SolveOptions = {},
): Promise<SolveResult | SolveResult[]> {
  if (Array.isArray(given) && typeof given[0] !== 'number') return solveAll(given, checked(options));
  return (await solveAll([given as BoardLike], checked(options)))[0];
}

/** Boards as their tiles in row order, with 0 for the blank. */
export async function generate(options: GenerateOptions = {}): Promise<(readonly number[])[]> {
  const boards: (readonly number[])[] = [];
  for await (const chunk of generateChunks(checked(options))) boards.push(...chunk.map(({ tiles }) => tiles));
  return boards;
}

/** The validator alone, on the text that a program read and the text that it printed. */
export async function check(input: string, output: string, options: CheckOptions = {}): Promise<CheckResult> {
  const [{ checkTexts }, { problemFor }] = await Promise.all([
    import('./workflows/check.ts'),
    import('./workflows/test-options.ts'),
  ]);
  return checkTexts(await problemFor(checked(options)), input, 'The input', output, options);
}

/** Hunts for a board that a program gets wrong, and shrinks it. */
export async function stress(submission: string, options: StressOptions = {}): Promise<StressResult> {
  return (await import('./workflows/stress/stress.ts')).stress(submission, checked(options));
}

/** Grades a folder or zip of submissions into `options.out`. */
export async function grade(submissions: string, options: GradeOptions): Promise<Grading> {
  return (await import('./workflows/grade/grade.ts')).grade(submissions, checked(options));
}
