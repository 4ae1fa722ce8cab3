import { invocationOf } from '../contract/input.ts';
import type { LimitOptions } from '../core/options.ts';
import type { Problem } from '../problem/problem.ts';
import type { Test } from '../problem/test-set.ts';
import type { TestResult } from '../results/report-schema.ts';
import { notRun } from '../results/result.ts';
import type { Execution, Job, Runner } from '../sandbox/types.ts';
import { metBusyMachine, wasStarved } from '../sandbox/waiting.ts';
import type { Program } from '../submission/build.ts';
import { runJob } from '../submission/run-job.ts';
import { programHints, withFirstDetour } from './explain.ts';
import { limitsFor, type TestLimits } from './limits.ts';
import { type RunFailure, runFailure } from './run-verdict.ts';
import { testResult } from './test-result.ts';

const MAX_RUNS = 3;
/** How much longer a run gets after one that met a busy machine. */
const WALL_GROWTH = 4;

/** What the isolation level denied a run that then failed. */
function levelFault({ wasRefusedSocket }: Execution): string | undefined {
  return wasRefusedSocket
    ? 'The program failed after it was refused a socket, which this isolation level cannot give it safely. Judge it where the level namespaces works.'
    : undefined;
}

/** Runs one program on tests of one problem, and judges each run. */
export class Tester {
  readonly limits: TestLimits;
  readonly program: Program;
  readonly problem: Problem;
  private readonly job: Job;

  constructor(program: Program, problem: Problem, overrides: LimitOptions) {
    this.program = program;
    this.problem = problem;
    this.limits = limitsFor(problem, program.project.language, overrides);
    this.job = runJob(program, this.limits.box);
  }

  /** Results for the first of `tests`: at least one, and as many as the runner got through. */
  async run(runner: Runner, tests: readonly Test[]): Promise<TestResult[]> {
    const executions = await runner.run(
      this.job,
      tests.map((test) => invocationOf(this.problem.input, test.input)),
    );
    const results: TestResult[] = [];
    for (const [index, first] of executions.entries()) {
      const { execution, runs } = await this.runAgainIfInDoubt(runner, tests[index], first);
      const failure = this.failureOf(execution);
      const judged = testResult(this.problem, tests[index], execution, failure);
      const fault = judged.verdict !== 'AC' && (this.machineFault(execution) ?? levelFault(execution));
      const result = fault ? notRun(tests[index], 'JE', fault) : judged;
      results.push(runs > 1 ? { ...result, runs } : result);
    }
    return results;
  }

  /** Adds what takes a search, or a look at the source, to find. */
  async explain(test: Test, result: TestResult, signal: AbortSignal | undefined): Promise<TestResult> {
    if (!result.evidence || result.verdict === 'JE') return result;
    const hints = result.hints?.length ? result.hints : programHints(this.program, result);
    const solved = test.cases[(result.evidence.case ?? 1) - 1];
    return withFirstDetour({ ...result, hints }, solved, this.problem.output.letters, { signal });
  }

  private failureOf(execution: Execution): RunFailure | undefined {
    return runFailure(execution, this.limits, this.program.project.language);
  }

  /** Why the machine, and not the program, may have ended a run. */
  private machineFault(execution: Execution): string | undefined {
    const { breach, signal, wasKilledFromOutside, cpuMs, memoryKb, stackKb } = execution;
    if ((cpuMs ?? 0) > this.limits.timeMs) return undefined;
    if (wasKilledFromOutside && !breach) return 'The program was killed from outside. Is the machine short of memory?';
    if (breach === 'wall' && wasStarved(execution)) return 'The machine was too busy to give the program its time.';
    if (signal === 'SIGSEGV' && !breach && stackKb && stackKb < this.limits.box.memoryKb && (memoryKb ?? 0) >= stackKb)
      return `The program may have run out of stack, which "ulimit -s" holds to ${stackKb} kB. Raise that limit, or judge it on a system that allows more.`;
    return undefined;
  }

  /** A failure stands at once only if the machine cannot have caused it. */
  private isInDoubt(execution: Execution): boolean {
    const { breach, waitedMs, waitedForDisk } = execution;
    if (this.machineFault(execution)) return true;
    if (breach === 'cpu' || this.failureOf(execution)?.verdict !== 'TLE') return false;
    return breach !== 'wall' || waitedMs === null || waitedForDisk || metBusyMachine(execution);
  }

  private async runAgainIfInDoubt(
    runner: Runner,
    test: Test,
    first: Execution,
  ): Promise<{ execution: Execution; runs: number }> {
    let execution = first;
    let { limits } = this.job;
    let runs = 1;
    for (; runs < MAX_RUNS && this.isInDoubt(execution); runs++) {
      if (metBusyMachine(execution)) limits = { ...limits, wallMs: limits.wallMs * WALL_GROWTH };
      [execution] = await runner.run({ ...this.job, limits }, [invocationOf(this.problem.input, test.input)]);
    }
    return { execution, runs };
  }
}
