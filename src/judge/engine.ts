// The way from a submission to its result. Every command that runs programs comes through here.

import pMap from 'p-map';
import { diagnostic, type Remedies } from '../core/diagnostics.ts';
import type { Problem } from '../problem/problem.ts';
import { selectTests, type TestSet } from '../problem/test-set.ts';
import type { ProgressEvent } from '../results/events.ts';
import { reportOf } from '../results/report.ts';
import type { Report, SubmissionResult, TestResult } from '../results/report-schema.ts';
import { resultOf, withDiagnostics } from '../results/result.ts';
import type { Project } from '../submission/project.ts';
import type { TryOut } from '../submission/shortlist.ts';
import type { Submission } from '../submission/submission.ts';
import type { Judge, Judgement } from './judge.ts';
import { LocalJudge, type LocalSettings } from './local-judge.ts';
import { type ProgramFinder, programFinderFor } from './programs.ts';
import type { ScheduleOptions } from './schedule.ts';
import { outcomeOf, trialSet } from './trial.ts';

export interface SubmitOptions extends Omit<ScheduleOptions, 'onResult'> {
  readonly onEvent?: (event: ProgressEvent) => void;
  /** Only the tests with these ids, or in these groups. */
  readonly only?: readonly string[];
  /** For the advice in the result's words. */
  readonly remedies?: Remedies;
}

export interface EngineParts<J extends Judge> {
  readonly judge: J;
  readonly findPrograms: ProgramFinder;
  /** Called once, when the tests are first needed. */
  readonly makeTests: () => Promise<TestSet>;
}

/** Judges any number of submissions to one problem. All that it remembers ends with it. */
export class Engine<J extends Judge = Judge> {
  readonly judge: J;
  readonly findPrograms: ProgramFinder;
  private readonly makeTests: () => Promise<TestSet>;
  private readonly programs = new WeakMap<Submission, Project>();
  private testSet: Promise<TestSet> | undefined;

  constructor({ judge, findPrograms, makeTests }: EngineParts<J>) {
    this.judge = judge;
    this.findPrograms = findPrograms;
    this.makeTests = makeTests;
  }

  tests(): Promise<TestSet> {
    this.testSet ??= this.makeTests();
    return this.testSet;
  }

  /** Finds the submission's program, by trying its files if need be. It throws an InputError rather than guess. */
  async programOf(submission: Submission, signal: AbortSignal | undefined): Promise<Project> {
    const tryOut: TryOut = async (candidate) =>
      outcomeOf((await this.judge.judge(candidate, trialSet(await this.tests()), { signal })).findings);
    const project = this.programs.get(submission) ?? (await this.findPrograms(submission).byTrial(tryOut));
    this.programs.set(submission, project);
    return project;
  }

  /** The findings, before they are scored. They include what was decided on the student's behalf. */
  async examine(submission: Submission, { onEvent, only, ...schedule }: SubmitOptions): Promise<Judgement> {
    const { name, links = [] } = submission;
    const project = await this.programOf(submission, schedule.signal);
    const testSet = await this.selection(only);
    let done = 0;
    const onResult = (test: TestResult): void =>
      onEvent?.({ type: 'test', submission: name, test, done: ++done, total: testSet.tests.length });
    onEvent?.({ type: 'building', submission: name });
    const judgement = await this.judge.judge(project, testSet, { ...schedule, onResult });
    const leftOut = links.length > 0 ? [diagnostic('links-left-out', { paths: links })] : [];
    return { ...judgement, findings: withDiagnostics([...leftOut, ...project.diagnostics], judgement.findings) };
  }

  /** A rejection, and a failure of the judge on this submission, are in the result. */
  async submit(submission: Submission, options: SubmitOptions = {}): Promise<SubmissionResult> {
    const { findings } = await this.examine(submission, options);
    const result = resultOf(submission.name, findings, (await this.selection(options.only)).groups, options.remedies);
    options.onEvent?.({ type: 'judged', result });
    return result;
  }

  /** Finds every program first, so that a doubt about one is raised before any is judged. */
  async submitAll(
    submissions: readonly Submission[],
    options: SubmitOptions,
    submitOne = (submission: Submission): Promise<SubmissionResult> => this.submit(submission, options),
  ): Promise<Report> {
    const { concurrency } = this.judge;
    await pMap(submissions, (submission) => this.programOf(submission, options.signal), { concurrency });
    const results = await pMap(submissions, (submission) => submitOne(submission), { concurrency });
    return reportOf(await this.tests(), await this.judge.isolation(), results);
  }

  close(): Promise<void> {
    return this.judge.close();
  }

  private async selection(only: readonly string[] | undefined): Promise<TestSet> {
    return only ? selectTests(await this.tests(), only) : this.tests();
  }
}

/** An engine on this machine, for the length of `work`. */
export async function withLocalEngine<T>(
  problem: Problem,
  makeTests: () => Promise<TestSet>,
  settings: LocalSettings,
  work: (engine: Engine<LocalJudge>) => Promise<T>,
): Promise<T> {
  const findPrograms = await programFinderFor(problem);
  const engine = new Engine({ judge: new LocalJudge(settings), findPrograms, makeTests });
  return work(engine).finally(() => engine.close());
}
