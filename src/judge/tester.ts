import { placeOfAnswer } from '../contract/call/invocation.ts';
import type { Way } from '../contract/call/schema.ts';
import type { Invocation } from '../core/invocation.ts';
import type { LimitOptions } from '../core/options.ts';
import { QUIET } from '../core/plan.ts';
import { asProgram, OWN_BOARDS } from '../problem/parts.ts';
import type { Problem } from '../problem/problem.ts';
import type { Test } from '../problem/test-set.ts';
import type { TestResult } from '../results/report-schema.ts';
import { notRun } from '../results/result.ts';
import type { Execution, Runner } from '../sandbox/types.ts';
import { metBusyMachine, wasStarved } from '../sandbox/waiting.ts';
import type { Program } from '../submission/build.ts';
import { programHints, withFirstDetour } from './explain.ts';
import type { TestLimits } from './limits.ts';
import { type RunFailure, runFailure } from './run-verdict.ts';
import { type Terms, termsFinder } from './terms.ts';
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

/** Why the machine, and not the program, may have ended a run. */
function machineFault({ timeMs, box }: TestLimits, execution: Execution): string | undefined {
  const { breach, signal, wasKilledFromOutside, cpuMs, memoryKb, stackKb } = execution;
  if ((cpuMs ?? 0) > timeMs) return undefined;
  if (wasKilledFromOutside && !breach) return 'The program was killed from outside. Is the machine short of memory?';
  if (breach === 'wall' && wasStarved(execution)) return 'The machine was too busy to give the program its time.';
  if (signal === 'SIGSEGV' && !breach && stackKb && stackKb < box.memoryKb && (memoryKb ?? 0) >= stackKb)
    return `The program may have run out of stack, which "ulimit -s" holds to ${stackKb} kB. Raise that limit, or judge it on a system that allows more.`;
  return undefined;
}

/** Runs one program on tests of one problem, and judges each run. */
export class Tester {
  readonly program: Program;
  readonly problem: Problem;
  readonly termsIn: (group: string) => Terms;
  /** A function's debugging text broke the limit on output, so from now on its driver drops that text. */
  private isQuiet = false;

  constructor(program: Program, problem: Problem, overrides: LimitOptions, way?: Way) {
    this.program = program;
    this.problem = problem.call?.function && !program.project.isCalled ? asProgram(problem) : problem;
    this.termsIn = termsFinder(program, this.problem, overrides, way);
  }

  /** Results for the first of `tests`: at least one, and as many as the runner got through. */
  async run(runner: Runner, tests: readonly Test[]): Promise<TestResult[]> {
    const terms = this.termsIn(tests[0].group);
    const others = tests.findIndex(({ group }) => this.termsIn(group) !== terms);
    const batch = others < 0 ? tests : tests.slice(0, others);
    const executions = await runner.run(
      terms.job,
      batch.map((test) => this.invocationOf(terms, test)),
    );
    const results: TestResult[] = [];
    for (const [index, first] of executions.entries()) {
      const { execution, runs } = await this.runAgainIfInDoubt(runner, terms, tests[index], first);
      const judged = testResult(terms.contract, tests[index], execution, this.failureOf(terms, execution));
      const fault = judged.verdict !== 'AC' && (machineFault(terms.limits, execution) ?? levelFault(execution));
      const result = fault ? notRun(tests[index], 'JE', fault) : judged;
      if (runs > 1) result.runs = runs;
      if (terms.limits.timeMs !== this.termsIn(OWN_BOARDS).limits.timeMs) result.timeLimitMs = terms.limits.timeMs;
      results.push(result);
    }
    return results;
  }

  /** Adds what takes a search, or a look at the source, to find. */
  async explain(test: Test, result: TestResult, signal: AbortSignal | undefined): Promise<TestResult> {
    if (!result.evidence || result.verdict === 'JE') return result;
    const { contract } = this.termsIn(test.group);
    const hints = result.hints?.length ? result.hints : programHints(this.program, contract, result);
    const solved = test.cases[(result.evidence.case ?? 1) - 1];
    return withFirstDetour({ ...result, hints }, solved, contract.output.letters, { signal });
  }

  private invocationOf(terms: Terms, test: Test): Invocation {
    const invocation = terms.invocationOf(test);
    return this.isQuiet && placeOfAnswer(terms.contract) === 'result' ? { ...invocation, args: [QUIET] } : invocation;
  }

  private failureOf({ limits }: Terms, execution: Execution): RunFailure | undefined {
    return runFailure(execution, limits, this.program.project.language);
  }

  /** A failure stands at once only if the machine cannot have caused it. */
  private isInDoubt(terms: Terms, execution: Execution): boolean {
    const { breach, waitedMs, waitedForDisk } = execution;
    if (machineFault(terms.limits, execution)) return true;
    if (breach === 'cpu' || this.failureOf(terms, execution)?.verdict !== 'TLE') return false;
    return breach !== 'wall' || waitedMs === null || waitedForDisk || metBusyMachine(execution);
  }

  private async runAgainIfInDoubt(
    runner: Runner,
    terms: Terms,
    test: Test,
    first: Execution,
  ): Promise<{ execution: Execution; runs: number }> {
    let execution = first;
    let { limits } = terms.job;
    let runs = 1;
    const wasNoisy = first.breach === 'output' && placeOfAnswer(terms.contract) === 'result';
    this.isQuiet ||= wasNoisy;
    for (; runs < MAX_RUNS && ((wasNoisy && runs === 1) || this.isInDoubt(terms, execution)); runs++) {
      if (metBusyMachine(execution)) limits = { ...limits, wallMs: limits.wallMs * WALL_GROWTH };
      [execution] = await runner.run({ ...terms.job, limits }, [this.invocationOf(terms, test)]);
    }
    return { execution, runs };
  }
}
