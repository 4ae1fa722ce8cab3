import { checkOutput, describeCheck } from '../contract/check.ts';
import type { Reason } from '../contract/check-answer.ts';
import { hintsFor } from '../contract/hints.ts';
import { readInput } from '../contract/input.ts';
import { withFacts } from '../problem/facts.ts';
import { asProgram } from '../problem/parts.ts';
import type { Problem } from '../problem/problem.ts';
import { withReferences } from '../problem/references.ts';
import { checkAnswerable } from '../problem/sources.ts';
import type { Evidence } from '../results/report-schema.ts';
import type { SolverOptions } from '../solver/solution.ts';
import { evidenceFor } from './evidence.ts';
import { withFirstDetour } from './explain.ts';

export interface CheckResult {
  readonly verdict: 'AC' | 'WA' | 'JE';
  readonly reason?: Reason;
  readonly message?: string;
  readonly hints?: string[];
  readonly evidence: Evidence;
}

/** The validator alone. `source` names the input in errors. */
export async function checkTexts(
  given: Problem,
  input: string,
  source: string,
  output: string,
  solver: SolverOptions,
): Promise<CheckResult> {
  // Where a whole program may answer, the two texts are a program's.
  const problem = given.call?.orProgram ? asProgram(given) : given;
  const tasks = readInput(problem.input, problem.goal, input, source);
  for (const task of tasks) checkAnswerable(problem, task);
  const cases = (await withReferences(problem, tasks, solver)).map((task) => withFacts(problem, task));
  const check = checkOutput(problem, cases, output);
  const result = {
    verdict: check.verdict,
    reason: check.verdict === 'WA' ? check.reason : undefined,
    message: describeCheck(check),
    hints: hintsFor(problem, cases, output, check),
    evidence: {
      ...evidenceFor({ cases }, check.caseIndex),
      moves: check.moves,
      step: check.step,
      answer: check.answer,
    },
  };
  return withFirstDetour(result, cases[check.caseIndex], problem.output.letters, solver);
}
