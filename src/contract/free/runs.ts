// Paths that are written as the boards on the way.

import { type Board, sameTiles, type Task } from '../../puzzle/board.ts';
import { moveBetween } from '../../puzzle/moves.ts';
import { describeJump } from '../check-answer.ts';
import type { Attempt } from './attempt.ts';
import { type FoundBoard, findBoards } from './boards.ts';

/** Boards that are each one move from the one before. */
interface Run {
  readonly first: FoundBoard;
  last: Board;
  moves: string;
}

/** A run ends at the goal. */
function runsOf(found: readonly FoundBoard[], goal: Board): Run[] {
  const runs: Run[] = [];
  for (const next of found) {
    const run = runs.at(-1);
    if (run && sameTiles(run.last, next.board)) continue;
    const letter = run && !(run.moves && sameTiles(run.last, goal)) && moveBetween(run.last, next.board);
    if (run && letter) Object.assign(run, { last: next.board, moves: run.moves + letter });
    else runs.push({ first: next, last: next.board, moves: '' });
  }
  return runs;
}

/** A program may show the goal beside the start, before it has found anything. */
function withoutEcho(found: readonly FoundBoard[], { start, goal }: Task): readonly FoundBoard[] {
  const isGoal = ({ board }: FoundBoard): boolean => sameTiles(board, goal);
  const echo = found.findIndex(isGoal);
  return echo < 2 && echo < found.findLastIndex(isGoal) && !sameTiles(start, goal) ? found.toSpliced(echo, 1) : found;
}

export function findRuns(text: string, task: Task): Attempt[] {
  const { start, goal } = task;
  const shown = withoutEcho(findBoards(text, start), task);
  // Where the start is left out, the path must be the first that is shown.
  const isImplied = shown.length > 0 && !shown.some(({ board }) => sameTiles(board, start));
  const runs = runsOf(isImplied ? [{ ...shown[0], board: start }, ...shown] : shown, goal);
  return runs.flatMap(({ first, last, moves }, index) => {
    if (!sameTiles(first.board, start) || (moves === '' && (isImplied || !sameTiles(start, goal)))) return [];
    const next = runs[index + 1]?.first.board;
    const isBroken = next && !sameTiles(last, goal) && !sameTiles(next, start);
    const fault = isBroken ? describeJump(moves.length + 2, next) : undefined;
    return { moves, fault, from: first.from };
  });
}
