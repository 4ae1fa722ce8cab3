import { replyOf } from '../../contract/call/reply.ts';
import { checkReply } from '../../contract/check.ts';
import type { SolvedTask } from '../../contract/reference.ts';
import type { RunFailure } from '../../judge/run-verdict.ts';
import type { Session } from '../../judge/session.ts';
import { validated } from '../../platform/json.ts';
import { boardsAtDepths, uniformBoard } from '../../problem/boards.ts';
import { OWN_BOARDS } from '../../problem/parts.ts';
import { PROBLEM_FILE, type Problem, problemOf } from '../../problem/problem.ts';
import { validateProblem } from '../../problem/problem.validator.ts';
import { Random } from '../../problem/random.ts';
import { withReferences } from '../../problem/references.ts';
import { intoTests } from '../../problem/test-set.ts';
import type { Execution } from '../../sandbox/types.ts';

/** A problem file as it will be written, without its defaults. */
export type Draft = Readonly<Record<string, unknown>>;

export interface Run {
  readonly task: SolvedTask;
  readonly execution: Execution;
  readonly failure: RunFailure | undefined;
}

const PLACEHOLDER_GROUPS = [{ name: 'all', points: 1, boards: [{ kind: 'nearest' }] }];

export function problemFrom(draft: Draft): Problem {
  const file = structuredClone({ name: 'model', groups: PLACEHOLDER_GROUPS, ...draft });
  return problemOf(validated(file, PROBLEM_FILE, validateProblem), PROBLEM_FILE);
}

/** Runs a model on one board, which is `depth` moves from the goal or else unsolvable. */
export async function runModel(
  session: Session,
  problem: Problem,
  depth: number | 'unsolvable',
  seconds: number,
): Promise<Run> {
  const { goal } = problem;
  const random = new Random('like', String(depth));
  const [start] =
    depth === 'unsolvable' ? [uniformBoard(random, goal, false)] : await boardsAtDepths(random, goal, [depth], {});
  const [task] = await withReferences(problem, [{ start, goal }], {});
  const [test] = intoTests(problem, OWN_BOARDS, [task], 1);
  return { task, ...(await session.execute(problem, test, seconds)) };
}

/** Whether a run gave a right answer, though perhaps not a shortest path. */
export function isRight(problem: Problem, run: Run): boolean {
  const rules = { ...problem.rules, shortest: problem.output.answer === 'count' };
  const isSound = !run.failure || Boolean(run.failure.isExit && problem.call?.anyExitCode);
  return isSound && checkReply({ ...problem, rules }, [run.task], replyOf(problem, run.execution)).verdict === 'AC';
}
