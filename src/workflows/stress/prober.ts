import { JudgeError } from '../../errors.ts';
import { writeInput } from '../../format/input.ts';
import type { SolvedTask } from '../../format/write-answers.ts';
import type { Observed } from '../../judge/events.ts';
import type { TestResult } from '../../judge/report-schema.ts';
import { runTests } from '../../judge/schedule.ts';
import { isFailure } from '../../judge/score.ts';
import type { Tester } from '../../judge/tester.ts';
import { withAnswers } from '../../problem/answers.ts';
import type { Problem } from '../../problem/problem.ts';
import type { TestCase } from '../../problem/test-set.ts';
import type { Task } from '../../puzzle/board.ts';
import type { Sandbox } from '../../sandbox/sandbox.ts';
import type { SolverOptions } from '../../solver/solution.ts';

/** The boards of one run. */
export type Input = readonly SolvedTask[];

export interface Failure {
  readonly input: Input;
  readonly result: TestResult;
}

export interface Probe {
  /** For the inputs before the first failure. */
  readonly passed: readonly TestResult[];
  readonly failure: Failure | undefined;
}

export function failingIndex({ result }: Failure): number {
  return (result.evidence?.case ?? 1) - 1;
}

export function boardCount(inputs: readonly Input[]): number {
  return inputs.reduce((sum, input) => sum + input.length, 0);
}

/** Tries one built program on any inputs, through the same path as a judging. */
export class Prober {
  readonly problem: Problem;
  readonly tester: Tester;
  readonly sandbox: Sandbox;
  readonly options: SolverOptions & Observed;

  constructor(tester: Tester, sandbox: Sandbox, options: SolverOptions & Observed) {
    this.problem = tester.problem;
    this.tester = tester;
    this.sandbox = sandbox;
    this.options = options;
  }

  solve(tasks: readonly Task[]): Promise<SolvedTask[]> {
    return withAnswers(this.problem, tasks, { ...this.options, onProgress: undefined });
  }

  /** Stops at the first of `inputs` that fails. */
  async probe(inputs: readonly Input[]): Promise<Probe> {
    const tests = inputs.map((input) => this.testOf(input));
    const results = await runTests(this.sandbox, this.tester, tests, [], {
      failFast: true,
      signal: this.options.signal,
    });
    const broken = results.find(({ verdict }) => verdict === 'JE');
    if (broken) throw new JudgeError(broken.message);
    const index = results.findIndex(isFailure);
    return index < 0
      ? { passed: results, failure: undefined }
      : { passed: results.slice(0, index), failure: { input: inputs[index], result: results[index] } };
  }

  explain({ input, result }: Failure): Promise<TestResult> {
    return this.tester.explain(this.testOf(input), result, this.options.signal);
  }

  private testOf(cases: Input): TestCase {
    return { id: 'stress', group: 'stress', input: writeInput(this.problem.input, cases), cases };
  }
}
