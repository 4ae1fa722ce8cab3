import { setTimeout as sleep } from 'node:timers/promises';
import { InputError, type Phrase, phrased } from '../core/errors.ts';
import type { OptionsOf } from '../core/options.ts';
import { quoted } from '../core/wording.ts';
import { readText } from '../platform/files.ts';
import { parseJson, validated } from '../platform/json.ts';
import { bundledProblems } from '../problem/problem.ts';
import { type TestSet, testsIdOf } from '../problem/test-set.ts';
import { openReport } from '../results/report.ts';
import { validateReport } from '../results/report.validator.ts';
import type { Report, StoredReport, SubmissionResult } from '../results/report-schema.ts';
import { isFailure } from '../results/verdicts.ts';
import { compare } from './compare.ts';

/** A slowdown must show in each of this many runs, with pauses between that let a busy spell pass. */
const MAX_RUNS = 4;
const PAUSE_MS = 400;

/** An earlier report to compare with. */
export class Baseline {
  private readonly source: string;
  private readonly report: Report;

  private constructor(source: string, report: StoredReport) {
    this.source = source;
    this.report = openReport(report);
  }

  static async load(given: string | object): Promise<Baseline> {
    if (typeof given !== 'string')
      return new Baseline('The baseline', validated(given, 'The baseline', validateReport));
    const text = await readText(given);
    if (!text.includes('"submissions"'))
      throw new InputError(`${given} is not a report in UTF-8. Save the JSON report of an earlier run, and give that.`);
    return new Baseline(given, parseJson(text, given, validateReport));
  }

  /** The options that give its tests again, and all of them: a known failure must not hide a new one. */
  settle<T extends OptionsOf<'judge'>>(options: T): T {
    const { seed, problem } = this.report;
    if (options.seed !== undefined && options.seed !== seed)
      throw this.refusal((option) => `its seed is ${quoted(seed)}. Leave out ${option('seed')}`);
    return {
      ...options,
      seed,
      failFast: false,
      isThorough: true,
      problem: options.problem ?? bundledProblems().find((name) => name === problem),
    };
  }

  /** Throws unless its figures can be compared with a run on these tests. */
  check(testSet: TestSet): void {
    const { problem, testsId, submissions } = this.report;
    const { length } = testSet.tests;
    if (problem !== testSet.problem.name)
      throw this.refusal(
        (option) =>
          `it is for ${quoted(problem)}, not ${quoted(testSet.problem.name)}. Choose that problem with ${option('problem')}`,
      );
    const odd = submissions.find(({ tests }) => tests.length !== length);
    if (odd)
      throw this.refusal(
        (option) =>
          `it has ${odd.tests.length} tests, and this run has ${length}. Give the same ${option('boards')} or ${option('tests')}, or make a new one`,
      );
    if (testsId !== testsIdOf(testSet))
      throw this.refusal(
        (option) =>
          `the boards, the format or the rules differ. Give the same ${option('boards')} and ${option('requireShortest')}, or make a new one`,
      );
  }

  resultFor(name: string, isOnlyOne: boolean): SubmissionResult {
    const { submissions } = this.report;
    const result =
      submissions.find((old) => old.name === name) ??
      (isOnlyOne && submissions.length === 1 ? submissions[0] : undefined);
    if (!result) throw this.refusal(`it has no submission called ${quoted(name, 200)}. Use the same path`);
    if (result.verdict === 'JE') throw this.refusal('the judge failed in that run. Make a new one');
    return result;
  }

  private refusal(cause: Phrase): InputError {
    return new InputError((option) => `${this.source} cannot be the baseline of this run: ${phrased(cause, option)}.`);
  }
}

/** Judges, and judges again while the only trouble is a figure that may be noise. */
export async function judgeAgainst(
  before: SubmissionResult,
  judge: (knownFailures: ReadonlySet<string>) => Promise<SubmissionResult>,
): Promise<SubmissionResult> {
  const knownFailures = new Set(before.tests.filter(isFailure).map(({ id }) => id));
  const runs = [await judge(knownFailures)];
  if (runs[0].verdict === 'JE') return runs[0];
  let comparison = compare(before, runs);
  while (runs.length < MAX_RUNS && comparison.slower.length + comparison.larger.length > 0) {
    await sleep(PAUSE_MS * runs.length);
    const again = await judge(knownFailures);
    if (again.verdict === 'JE') return again;
    runs.push(again);
    comparison = compare(before, runs);
  }
  return { ...runs[0], comparison };
}
