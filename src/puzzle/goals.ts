// Goals that mean something at every size.
import { InputError } from '../core/errors.ts';
import {
  type Board,
  cellCount,
  formatSize,
  formatTiles,
  type Size,
  sameSize,
  sameTiles,
  standardGoal,
  withTiles,
} from './board.ts';
import { parseBoard } from './parse.ts';

/** The tiles run clockwise from the top left corner, and the blank comes last. */
function spiralGoal(size: Size): Board {
  const tiles = new Array<number>(cellCount(size)).fill(0);
  let [row, column, down, right] = [0, 0, 0, 1];
  for (let tile = 1; tile < tiles.length; tile++) {
    tiles[row * size.columns + column] = tile;
    const isInside = column + right >= 0 && column + right < size.columns;
    if (!isInside || tiles[(row + down) * size.columns + column + right] !== 0) [down, right] = [right, -down];
    row += down;
    column += right;
  }
  return withTiles(size, tiles);
}

const NAMED_GOALS = new Map<string, (size: Size) => Board>([
  ['blank-last', standardGoal],
  ['blank-first', (size) => withTiles(size, [...new Array(cellCount(size)).keys()])],
  ['spiral', spiralGoal],
]);

export const GOAL_NAMES = [...NAMED_GOALS.keys()];

export function namedGoal(name: string): ((size: Size) => Board) | undefined {
  return NAMED_GOALS.get(
    name
      .trim()
      .toLowerCase()
      .replace(/[\s_]+/, '-'),
  );
}

/** A goal's name, or its tiles. */
export function parseGoal(text: string, size: Size): Board {
  return namedGoal(text)?.(size) ?? parseBoard(text, size);
}

/** The same goal on a board of any size. Throws if `goal` follows no pattern that another size has too. */
export function goalOfSize(goal: Board, size: Size): Board {
  if (sameSize(goal, size)) return goal;
  const pattern = [...NAMED_GOALS.values()].find((atSize) => sameTiles(atSize(goal), goal));
  if (pattern) return pattern(size);
  throw new InputError(
    `the goal ${formatTiles(goal.tiles)} fits no board of size ${formatSize(size)}. Keep to ${formatSize(goal)}, ` +
      `or set board.goal to one that holds at every size: ${GOAL_NAMES.join(', ')}.`,
  );
}
