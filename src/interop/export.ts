import { InputError, libraryName } from '../core/errors.ts';
import type { OptionsOf, ProblemOptions } from '../core/options.ts';
import type { FileEntry } from '../platform/files.ts';
import { problemFor, testsFor } from '../problem/choose-tests.ts';
import { asProgram, termsOf } from '../problem/parts.ts';
import type { Problem } from '../problem/problem.ts';
import { secretSeed } from '../problem/random.ts';
import type { Caller } from '../results/events.ts';
import { checkVacant, packageNameOf, writePackage } from './destination.ts';
import type { ExportContext, ExportFormat, FormatName } from './format.ts';
import { gradescopePackage } from './gradescope/package.ts';
import { kattis202509, kattisLegacy } from './kattis/package.ts';
import { plainFiles } from './plain.ts';
import { studentKit } from './student-kit.ts';

const FORMATS: Readonly<Record<Exclude<FormatName, 'student'>, ExportFormat>> = {
  plain: plainFiles('ans'),
  // oj stops at a file with any other extension.
  oj: plainFiles('out'),
  kattis: kattisLegacy,
  'kattis-legacy': kattisLegacy,
  'kattis-2025-09': kattis202509,
  gradescope: gradescopePackage,
};

export interface ExportOptions extends OptionsOf<'export'>, ProblemOptions, Caller {
  readonly format: FormatName;
  /** A new or empty folder, or a new file whose name ends in `.zip`. */
  readonly out: string;
}

export interface ExportResult {
  /** Undefined for a package that holds no tests. */
  readonly seed: string | undefined;
  readonly paths: readonly string[];
  /** What the package leaves out or changes. */
  readonly notes: readonly string[];
}

/** Other judges give one input and take one output, under one set of rules. */
function withFilesOnly(problem: Problem): Problem {
  const plain = problem.call?.orProgram ? asProgram(problem) : problem;
  if (termsOf(plain).length === 0 && !plain.output.from) return plain;
  throw new InputError(
    (option) =>
      `${problem.path} has a call, a question or groups with rules of their own, which files of input and output cannot express. Export it with ${option('format', 'gradescope')}.`,
  );
}

async function contentsOf(
  options: ExportOptions,
  context: ExportContext,
): Promise<{ files: FileEntry[]; seed?: string }> {
  const { format, starter } = options;
  const problem = await problemFor(options);
  if (format === 'student') return { files: await studentKit(problem, starter, context) };
  if (starter !== undefined)
    throw new InputError((option) => `${option('starter')} goes only with ${option('format', 'student')}.`);
  const seed = options.seed ?? (format === 'gradescope' ? secretSeed() : undefined);
  const testSet = await testsFor(format === 'gradescope' ? problem : withFilesOnly(problem), { seed }, options);
  return { files: await FORMATS[format](testSet, context), seed: testSet.seed };
}

export async function exportProblem(options: ExportOptions): Promise<ExportResult> {
  const { out, nameOption = libraryName } = options;
  // Making the tests can take minutes, so a taken path is refused first.
  checkVacant(out);
  const notes: string[] = [];
  const { files, seed } = await contentsOf(options, {
    packageName: packageNameOf(out),
    nameOption,
    note: (text) => notes.push(text),
  });
  await writePackage(out, files);
  return { seed, paths: files.map(({ path }) => path), notes };
}
