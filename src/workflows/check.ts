import { checkOutput, describeCheck } from '../checker/check.ts';
import type { Reason } from '../checker/check-answer.ts';
import { hintsFor } from '../checker/hints.ts';
import { readInput } from '../format/input.ts';
import { withFirstDetour } from '../judge/explain.ts';
import type { Evidence } from '../judge/report-schema.ts';
import { evidenceFor } from '../judge/test-result.ts';
import { withAnswers } from '../problem/answers.ts';
import type { Problem } from '../problem/problem.ts';
import { checkAnswerable } from '../problem/sources.ts';
import type { SolverOptions } from '../solver/solution.ts';

export interface CheckResult {
  readonly verdict: 'AC' | 'WA' | 'JE';
  readonly reason?: Reason;
  readonly message?: string;
  readonly hints?: string[];
  readonly evidence: Evidence;
}

/** The validator alone. `source` names the input in errors. */
export async function checkTexts(
  problem: Problem,
  input: string,
  source: string,
  output: string,
  solver: SolverOptions,
): Promise<CheckResult> {
  const tasks = readInput(problem.input, problem.goal, input, source);
  for (const task of tasks) checkAnswerable(problem, task);
  const cases = await withAnswers(problem, tasks, solver);
  const check = checkOutput(problem, cases, output);
  const result = {
    verdict: check.verdict,
    reason: check.verdict === 'WA' ? check.reason : undefined,
    message: describeCheck(check),
    hints: hintsFor(problem, cases, output, check),
    evidence: { ...evidenceFor({ cases }, check.caseIndex), moves: check.moves, step: check.step },
  };
  return withFirstDetour(result, cases[check.caseIndex], problem.output.letters, solver);
}
