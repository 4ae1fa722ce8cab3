import { writeInput } from '../../contract/input.ts';
import type { SolvedTask } from '../../contract/reference.ts';
import { JudgeError } from '../../core/errors.ts';
import type { Session } from '../../judge/session.ts';
import { OWN_BOARDS } from '../../problem/parts.ts';
import type { Problem } from '../../problem/problem.ts';
import { withReferences } from '../../problem/references.ts';
import type { Test } from '../../problem/test-set.ts';
import type { Task } from '../../puzzle/board.ts';
import type { Observed } from '../../results/events.ts';
import type { TestResult } from '../../results/report-schema.ts';
import { isFailure } from '../../results/verdicts.ts';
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
  readonly session: Session;
  readonly options: SolverOptions & Observed;

  constructor(session: Session, options: SolverOptions & Observed) {
    this.problem = session.tester.problem;
    this.session = session;
    this.options = options;
  }

  solve(tasks: readonly Task[]): Promise<SolvedTask[]> {
    return withReferences(this.problem, tasks, { ...this.options, onProgress: undefined });
  }

  /** Stops at the first of `inputs` that fails. */
  async probe(inputs: readonly Input[]): Promise<Probe> {
    const tests = inputs.map((input) => this.testOf(input));
    const results = await this.session.run(tests, [], { failFast: true });
    const broken = results.find(({ verdict }) => verdict === 'JE');
    if (broken) throw new JudgeError(broken.message ?? 'A test could not be run.');
    const index = results.findIndex(isFailure);
    return index < 0
      ? { passed: results, failure: undefined }
      : { passed: results.slice(0, index), failure: { input: inputs[index], result: results[index] } };
  }

  async explain({ input, result }: Failure): Promise<TestResult> {
    return (await this.session.explain([this.testOf(input)], [result]))[0];
  }

  private testOf(cases: Input): Test {
    return { id: 'stress', group: OWN_BOARDS, input: writeInput(this.problem.input, cases), cases };
  }
}
