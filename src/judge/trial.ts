// Tells which of a submission's files is its program, by trying them on one easy board.

import { pathOf, referenceOf, type SolvedTask } from '../contract/reference.ts';
import { remembered } from '../platform/remembered.ts';
import { OWN_BOARDS } from '../problem/parts.ts';
import { intoTests, type TestSet } from '../problem/test-set.ts';
import { type Board, sameTiles } from '../puzzle/board.ts';
import { moveBetween, neighboursOf, replay } from '../puzzle/moves.ts';
import type { Findings } from '../results/report-schema.ts';
import type { TrialOutcome } from '../submission/entry/choose.ts';

/** Near enough for any search, and too far for a lucky guess. */
const EASY_MOVES = 4;

/** A board that is a few moves from `goal`. No walk so short has a shorter way back, unless it undoes a move. */
export function easyTask(goal: Board): SolvedTask {
  const walk = [goal];
  while (walk.length <= EASY_MOVES)
    walk.unshift(neighboursOf(walk[0]).find((next) => !walk.some((seen) => sameTiles(seen, next))) as Board);
  const moves = walk.slice(1).map((next, step) => moveBetween(walk[step], next));
  return { start: walk[0], goal, reference: referenceOf(moves.join('')) };
}

/** The last few moves of one of the tests, so that the board has a size and a goal that the program must know. */
export const trialSet = remembered((testSet: TestSet): TestSet => {
  const reach = (task: SolvedTask): number => Math.min(pathOf(task)?.length ?? -1, EASY_MOVES);
  const model = testSet.tests
    .flatMap(({ cases }) => cases)
    .reduce((best, task) => (reach(task) > reach(best) ? task : best));
  const path = pathOf(model);
  const easy = {
    start: replay(model.start, path?.slice(0, -EASY_MOVES) ?? '').board,
    goal: model.goal,
    reference: referenceOf(path?.slice(-EASY_MOVES) ?? null),
  };
  const group = { ...testSet.groups[0], name: OWN_BOARDS };
  return { ...testSet, groups: [group], tests: intoTests(testSet.problem, group.name, [easy], 1) };
});

export function outcomeOf({ verdict, tests: [test] }: Pick<Findings, 'verdict' | 'tests'>): TrialOutcome {
  if (verdict === 'AC') return 'right';
  if (test.credit) return 'wrong';
  if (verdict === 'JE') return 'unknown';
  if (verdict === 'SKIP') return 'no-answer';
  if (verdict !== 'WA') return 'failed';
  return test.reason === 'malformed' || !test.evidence?.output?.trim() ? 'no-answer' : 'wrong';
}
