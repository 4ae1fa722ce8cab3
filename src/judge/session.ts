import type { LimitOptions } from '../core/options.ts';
import type { Problem } from '../problem/problem.ts';
import type { Test, TestGroup } from '../problem/test-set.ts';
import type { TestResult } from '../results/report-schema.ts';
import { isFailure } from '../results/verdicts.ts';
import { withBuild } from '../submission/build.ts';
import type { Host } from '../submission/host.ts';
import type { Project } from '../submission/project.ts';
import { checkNeeds, selfTest } from '../submission/self-test.ts';
import { runTests, type ScheduleOptions } from './schedule.ts';
import { Tester } from './tester.ts';

const MAX_EXPLAINED = 50;

export interface CompileFailure {
  readonly compilerOutput: string;
}

export interface SessionSettings extends LimitOptions {
  readonly signal?: AbortSignal;
}

/** One built program, ready to be run on any tests of one problem. */
export class Session {
  readonly tester: Tester;
  private readonly host: Host;
  private readonly signal: AbortSignal | undefined;

  constructor(tester: Tester, host: Host, signal: AbortSignal | undefined) {
    this.tester = tester;
    this.host = host;
    this.signal = signal;
  }

  /** How many tests can run at once. */
  get jobs(): number {
    return this.host.sandbox.jobs;
  }

  /** Results in the order of `tests`. */
  run(tests: readonly Test[], groups: readonly TestGroup[], options: ScheduleOptions): Promise<TestResult[]> {
    return runTests(this.host.sandbox, this.tester, tests, groups, { ...options, signal: this.signal });
  }

  /** Adds to the first failures what takes a search, or a look at the source, to find. */
  async explain(tests: readonly Test[], results: readonly TestResult[]): Promise<TestResult[]> {
    const explained = [...results];
    const failures = [...results.keys()].filter((index) => isFailure(results[index])).slice(0, MAX_EXPLAINED);
    for (const index of failures)
      explained[index] = await this.tester.explain(tests[index], results[index], this.signal);
    return explained;
  }

  /** Throws a JudgeError if the machine, and not the program, is to blame for these results. */
  async checkMachine(results: readonly TestResult[]): Promise<void> {
    const { host, signal } = this;
    const { project } = this.tester.program;
    if (!results.some(({ verdict }) => verdict === 'AC' || verdict === 'WA'))
      await selfTest(project.language, host, signal);
    const errors = results.flatMap(({ verdict, evidence }) => (verdict === 'RE' && evidence?.stderr) || []);
    if (errors.length > 0) await checkNeeds(project, [...new Set(errors)].join('\n'), host, signal);
  }
}

/** Builds a project for the length of `work`. A build that fails through the machine's fault throws a JudgeError. */
export function withSession<T>(
  project: Project,
  problem: Problem,
  host: Host,
  { signal, ...limits }: SessionSettings,
  work: (session: Session | CompileFailure) => Promise<T>,
): Promise<T> {
  return withBuild(project, host, { signal }, async (built) => {
    if ('program' in built) return work(new Session(new Tester(built.program, problem, limits), host, signal));
    await selfTest(project.language, host, signal);
    await checkNeeds(project, built.allErrors, host, signal);
    return work({ compilerOutput: built.compilerOutput });
  });
}
