import { guessesFiles } from '../contract/call/invocation.ts';
import type { Way } from '../contract/call/schema.ts';
import type { LimitOptions } from '../core/options.ts';
import { OWN_BOARDS } from '../problem/parts.ts';
import type { Problem } from '../problem/problem.ts';
import { intoTests, type Test, type TestGroup } from '../problem/test-set.ts';
import type { TestResult, Verdict } from '../results/report-schema.ts';
import { isFailure } from '../results/verdicts.ts';
import type { Execution } from '../sandbox/types.ts';
import { withBuild } from '../submission/build.ts';
import type { Host } from '../submission/host.ts';
import type { Project } from '../submission/project.ts';
import { checkNeeds, selfTest } from '../submission/self-test.ts';
import { type RunFailure, runFailure } from './run-verdict.ts';
import { runTests, type ScheduleOptions } from './schedule.ts';
import { termsFinder } from './terms.ts';
import { Tester } from './tester.ts';
import { easyTask } from './trial.ts';
import { findWay, type WayFinding } from './way.ts';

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
  private readonly limits: LimitOptions;
  private readonly signal: AbortSignal | undefined;

  constructor(tester: Tester, host: Host, limits: LimitOptions, signal: AbortSignal | undefined) {
    this.tester = tester;
    this.host = host;
    this.limits = limits;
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

  /** The same program, called in the way that it takes its input. */
  async inItsWay(): Promise<{ session: Session; finding?: WayFinding }> {
    const { program, problem } = this.tester;
    if (!problem.call?.otherwise && !guessesFiles(problem)) return { session: this };
    const easy = intoTests(problem, OWN_BOARDS, [easyTask(problem.goal)], 1);
    const calledIn = (way: Way | undefined): Session =>
      new Session(new Tester(program, problem, this.limits, way), this.host, this.limits, this.signal);
    const finding = await findWay(
      problem.call?.otherwise ?? [],
      async (way) => (await calledIn(way).run(easy, [], {}))[0],
    );
    return { session: calledIn(finding.way), finding };
  }

  /** One run with no verdict on its answer, for work that does not know yet how the program is called. */
  async execute(
    problem: Problem,
    test: Test,
    timeLimit: number,
  ): Promise<{ execution: Execution; failure: RunFailure | undefined }> {
    const { program } = this.tester;
    const { job, limits, invocationOf } = termsFinder(program, problem, { ...this.limits, timeLimit })(test.group);
    const [execution] = await this.host.sandbox.use((runner) => runner.run(job, [invocationOf(test)]), this.signal);
    return { execution, failure: runFailure(execution, limits, program.project.language) };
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
  async checkMachine(results: readonly { verdict: Verdict; evidence?: { stderr?: string } }[]): Promise<void> {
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
    if ('program' in built) return work(new Session(new Tester(built.program, problem, limits), host, limits, signal));
    await selfTest(project.language, host, signal);
    await checkNeeds(project, built.allErrors, host, signal);
    return work({ compilerOutput: built.compilerOutput });
  });
}
