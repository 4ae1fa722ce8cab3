import { InputError } from '../core/errors.ts';
import { type Board, blankCell, formatSize } from '../puzzle/board.ts';
import { LETTERS, neighbour, OFF_BOARD, replay } from '../puzzle/moves.ts';
import type { SolverOptions } from '../solver/solution.ts';
import { solveTasks } from '../solver/solve.ts';
import type { Random } from './random.ts';

const MAX_ROUNDS = 400;
/** After this many rounds without gain, a walk gets longer by two moves, to get out of a dead end. */
const PATIENCE = 3;
const MAX_DETOUR = 12;

interface Climb {
  readonly target: number;
  board: Board;
  depth: number;
  stalls: number;
}

/** A random walk that never undoes its last move. */
export function wander(random: Random, from: Board, length: number): Board {
  let moves = '';
  for (let blank = blankCell(from), last = -1; moves.length < length;) {
    const direction = random.between(0, 3);
    const next = neighbour(from, blank, direction);
    if (next === OFF_BOARD || direction === (last ^ 1)) continue;
    moves += LETTERS[direction];
    blank = next;
    last = direction;
  }
  return replay(from, moves).board;
}

/**
 * Boards at exact depths, for sizes too large to list. Each walks away from the goal by the moves that it lacks, is
 * solved, and keeps the walk if that brought it no nearer. Only lengths are used, so any tables give the same boards.
 */
export async function walkToDepths(
  random: Random,
  goal: Board,
  depths: readonly number[],
  solver: SolverOptions,
): Promise<Board[]> {
  const climbs: Climb[] = depths.map((target) => ({ target, board: goal, depth: 0, stalls: 0 }));
  for (let round = 0; ; round++) {
    const open = climbs.filter(({ depth, target }) => depth < target);
    if (open.length === 0) return climbs.map(({ board }) => board);
    if (round === MAX_ROUNDS) {
      throw new InputError(
        `Found no ${formatSize(goal)} board at depth ${open[0].target}; the deepest was at ${open[0].depth}. Ask for a smaller depth.`,
      );
    }
    const tasks = open.map(({ board, target, depth, stalls }) => {
      const detour = (2 * Math.floor(stalls / PATIENCE)) % MAX_DETOUR;
      return { start: wander(random, board, target - depth + detour), goal };
    });
    (await solveTasks(tasks, { ...solver, algorithm: 'ida' })).forEach(({ moves }, index) => {
      const climb = open[index];
      const depth = moves?.length ?? 0;
      climb.stalls = depth > climb.depth && depth <= climb.target ? 0 : climb.stalls + 1;
      if (depth >= climb.depth && depth <= climb.target) Object.assign(climb, { board: tasks[index].start, depth });
    });
  }
}
