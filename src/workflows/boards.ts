import { at, InputError } from '../errors.ts';
import { type Board, formatSize, type Size, sameSize, standardGoal, type Task } from '../puzzle/board.ts';
import { boardOf, parseBoard, parseSize } from '../puzzle/parse.ts';

/** A board as text, as its tiles in row order with 0 for the blank, or with its size. */
export type BoardLike = string | readonly number[] | Board;

export interface BoardOptions {
  /** Rows by columns, such as `3x4`. A square size is inferred. */
  readonly size?: string;
  /** The default is the tiles in order, with the blank last. */
  readonly goal?: BoardLike;
}

export function toBoard(board: BoardLike, size?: Size): Board {
  if (typeof board === 'string') return parseBoard(board, size);
  if (Array.isArray(board)) return boardOf(board, size);
  if (!Array.isArray((board as Board | undefined)?.tiles))
    throw new InputError('give a board as text, or as a list of its tiles with 0 for the blank.');
  return boardOf((board as Board).tiles, board as Board);
}

/** The goal that the options set, by naming it or its size. */
export function goalOf({ size, goal }: BoardOptions): Board | undefined {
  const shape = size === undefined ? undefined : at('--size', () => parseSize(size));
  return goal === undefined ? shape && standardGoal(shape) : at('--goal', () => toBoard(goal, shape));
}

/** Pairs each board with `goal`, or with the standard goal of its size. */
export function toTasks(boards: readonly BoardLike[], goal: Board | undefined): Task[] {
  let standard: Board | undefined;
  return boards.map((board, index) =>
    at(
      () => (boards.length > 1 ? `Board ${index + 1}` : 'The board'),
      () => {
        const start = toBoard(board, goal);
        if (goal && !sameSize(start, goal))
          throw new InputError(`it is ${formatSize(start)}, but the goal is ${formatSize(goal)}.`);
        if (!standard || !sameSize(standard, start)) standard = standardGoal(start);
        return { start, goal: goal ?? standard };
      },
    ),
  );
}
