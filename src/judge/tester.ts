import type { Problem } from '../problem/problem.ts';
import type { TestCase } from '../problem/test-set.ts';
import type { Isolation, Job, Runner } from '../sandbox/types.ts';
import type { Program } from '../submission/build.ts';
import { runJob } from '../submission/run-job.ts';
import { type LimitOverrides, limitsFor, type TestLimits } from './limits.ts';
import type { TestResult } from './report-schema.ts';
import { runFailure } from './run-verdict.ts';
import { testResult } from './test-result.ts';

/** Runs one program on tests of one problem, and judges each run. */
export class Tester {
  readonly limits: TestLimits;
  readonly program: Program;
  readonly problem: Problem;
  private readonly job: Job;

  constructor(program: Program, problem: Problem, overrides: LimitOverrides, isolation: Isolation) {
    this.program = program;
    this.problem = problem;
    this.limits = limitsFor(problem, program.project.language, overrides, isolation);
    this.job = runJob(program, {
      limits: this.limits.box,
      isConfined: isolation !== 'none',
      takesFile: problem.input.via === 'file',
    });
  }

  /** Results for the first of `tests`: at least one, and as many as the runner got through. */
  async run(runner: Runner, tests: readonly TestCase[]): Promise<TestResult[]> {
    const executions = await runner.run(
      this.job,
      tests.map((test) => test.input),
    );
    const results: TestResult[] = [];
    for (const [index, execution] of executions.entries()) {
      const failure = runFailure(execution, this.limits, this.program.project.language);
      // A stack trace should name the student's files, and not the judge's folders.
      const stderr = execution.stderr.replaceAll(`${this.program.folder}/`, '');
      results.push(testResult(this.problem, tests[index], { ...execution, stderr }, failure));
    }
    return results;
  }
}
