import { checkOptions } from './core/check-options.ts';
import { InputError } from './core/errors.ts';
import type { BoardLike, CommandName, OptionsOf } from './core/options.ts';
import type { CheckResult } from './judge/check-texts.ts';
import { generateChunks } from './practice/generate.ts';
import { type SolveResult, solveAll } from './practice/solve.ts';
import type { StressResult } from './practice/stress/stress.ts';
import type { Observed } from './results/events.ts';
import type { GradeResult } from './results/grade-result.ts';
import type { Report } from './results/report-schema.ts';

export type { Reason } from './contract/check-answer.ts';
export type { Diagnostic } from './core/diagnostics.ts';
export { InputError, JudgeError } from './core/errors.ts';
export type { ProgressEvent } from './results/events.ts';
export type {
  Comparison,
  Evidence,
  GroupScore,
  Student,
  SubmissionResult,
  TestResult,
  Verdict,
} from './results/report-schema.ts';
export type { BoardLike, CheckResult, GradeResult, Report, SolveResult, StressResult };

export interface JudgeOptions extends OptionsOf<'judge'>, Observed {}
export interface SolveOptions extends OptionsOf<'solve'>, Observed {}
export interface GenerateOptions extends OptionsOf<'generate'>, Observed {}
export interface CheckOptions extends OptionsOf<'check'>, Observed {}
export interface StressOptions extends OptionsOf<'stress'>, Observed {}
export interface GradeOptions extends OptionsOf<'grade'>, Observed {
  readonly out: string;
}

function demand(isMet: boolean, name: string, kind: string): void {
  if (!isMet) throw new InputError(`${name} must be ${kind}.`);
}

function demandText(value: unknown, name: string): void {
  demand(typeof value === 'string', name, 'a string');
}

/** A signal and a function are no JSON, so the schema cannot check them. */
function checked<Name extends CommandName>(
  name: Name,
  options: OptionsOf<Name> & Observed,
): OptionsOf<Name> & Observed {
  demand(typeof options === 'object' && options !== null, 'The options', 'an object');
  const { signal, onProgress, ...rest } = options;
  demand(signal === undefined || signal instanceof AbortSignal, 'options.signal', 'an AbortSignal');
  demand(onProgress === undefined || typeof onProgress === 'function', 'options.onProgress', 'a function');
  const values = checkOptions(name, rest);
  signal?.throwIfAborted();
  return { ...values, signal, onProgress };
}

/** Judges files, folders or archives. A rejection is in the report; only bad input and a broken set-up throw. */
export async function judge(submissions: string | readonly string[], options: JudgeOptions = {}): Promise<Report> {
  demand(
    [submissions].flat().every((path) => typeof path === 'string'),
    'The submission',
    'a path or a list of paths',
  );
  return (await import('./practice/judge.ts')).judge(submissions, { ...checked('judge', options), isThorough: true });
}

/** A shortest path for one board, or for each of several. */
export function solve(board: BoardLike, options?: SolveOptions): Promise<SolveResult>;
export function solve(boards: readonly BoardLike[], options?: SolveOptions): Promise<SolveResult[]>;
export async function solve(
  given: BoardLike | readonly BoardLike[],
  options: SolveOptions = {},
): Promise<SolveResult | SolveResult[]> {
  checked('solve', options);
  if (Array.isArray(given) && !given.some((item) => typeof item === 'number')) return solveAll(given, options);
  return (await solveAll([given as BoardLike], options))[0];
}

/** Boards as their tiles in row order, with 0 for the blank. */
export async function generate(options: GenerateOptions = {}): Promise<(readonly number[])[]> {
  const boards: (readonly number[])[] = [];
  for await (const chunk of generateChunks(checked('generate', options)))
    boards.push(...chunk.map(({ tiles }) => tiles));
  return boards;
}

/** The validator alone, on the text that a program read and the text that it printed. */
export async function check(input: string, output: string, options: CheckOptions = {}): Promise<CheckResult> {
  demandText(input, 'The input');
  demandText(output, 'The output');
  const [{ checkTexts }, { problemFor }] = await Promise.all([
    import('./judge/check-texts.ts'),
    import('./problem/choose-tests.ts'),
  ]);
  return checkTexts(await problemFor(checked('check', options)), input, 'The input', output, options);
}

/** Hunts for a board that a program gets wrong, and shrinks it. */
export async function stress(submission: string, options: StressOptions = {}): Promise<StressResult> {
  demandText(submission, 'The submission');
  return (await import('./practice/stress/stress.ts')).stress(submission, checked('stress', options));
}

/** Adds a folder or zip of submissions to the class in `options.out`, and brings every grade there up to date. */
export async function grade(submissions: string | undefined, options: GradeOptions): Promise<GradeResult> {
  demandText(submissions ?? '', 'The folder or zip');
  demandText(options?.out, 'options.out');
  return (await import('./grading/grade.ts')).grade(submissions, { ...checked('grade', options), out: options.out });
}
