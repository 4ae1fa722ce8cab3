import { at, InputError } from '../core/errors.ts';
import type { BoardLike, BoardOptions } from '../core/options.ts';
import { type Board, formatSize, type Size, sameSize, standardGoal, type Task } from './board.ts';
import { namedGoal } from './goals.ts';
import { boardOf, parseBoard, parseSize } from './parse.ts';

export function toBoard(board: BoardLike, size?: Size): Board {
  if (typeof board === 'string') return parseBoard(board, size);
  if (Array.isArray(board)) return boardOf(board, size);
  if (!Array.isArray((board as Board | undefined)?.tiles))
    throw new InputError('give a board as text, or as a list of its tiles with 0 for the blank.');
  return boardOf((board as Board).tiles, board as Board);
}

function patternOf({ goal }: BoardOptions): ((size: Size) => Board) | undefined {
  return typeof goal === 'string' ? namedGoal(goal) : undefined;
}

/** The goal that the options set, by giving its tiles or its size. Without either, `otherwise` is the size. */
export function goalOf(options: BoardOptions, otherwise?: Size): Board | undefined {
  const { size, goal } = options;
  const shape =
    size === undefined
      ? undefined
      : at(
          (option) => option('size'),
          () => parseSize(size),
        );
  const pattern = patternOf(options);
  if (goal !== undefined && !pattern)
    return at(
      (option) => option('goal'),
      () => toBoard(goal, shape),
    );
  const known = shape ?? otherwise;
  return known && (pattern ?? standardGoal)(known);
}

/** Pairs each board with the options' goal, at the board's own size if they give none. */
export function toTasks(boards: readonly BoardLike[], options: BoardOptions): Task[] {
  const goal = goalOf(options);
  const atSize = patternOf(options) ?? standardGoal;
  let latest: Board | undefined;
  return boards.map((board, index) =>
    at(
      () => (boards.length > 1 ? `Board ${index + 1}` : 'The board'),
      () => {
        const start = toBoard(board, goal);
        if (goal && !sameSize(start, goal))
          throw new InputError(`it is ${formatSize(start)}, but the goal is ${formatSize(goal)}.`);
        if (!latest || !sameSize(latest, start)) latest = atSize(start);
        return { start, goal: goal ?? latest };
      },
    ),
  );
}
