import { at, InputError } from '../errors.ts';
import type { Contract } from '../format/rules.ts';
import { type Board, formatTiles, type Task } from '../puzzle/board.ts';
import { isSolvable } from '../puzzle/parity.ts';
import { parseBoard } from '../puzzle/parse.ts';
import type { SolverOptions } from '../solver/solution.ts';
import { type DepthRange, parseDepth, shuffledBoard, solvableBoards, uniformBoard } from './boards.ts';
import type { Random } from './random.ts';
import type { BoardSource } from './schema.ts';

interface Draw {
  readonly random: Random;
  readonly goal: Board;
  readonly count: number;
  readonly depth: DepthRange | undefined;
  readonly solver: SolverOptions;
}

interface Kind {
  /** The keys that it takes. The first, unless it is `depth`, is required. */
  readonly keys: readonly (keyof BoardSource)[];
  readonly isUnsolvable?: boolean;
  draw(draw: Draw): Board[] | Promise<Board[]>;
}

const KINDS: Record<BoardSource['kind'], Kind> = {
  fixed: { keys: ['boards'], draw: () => [] },
  random: {
    keys: ['count', 'depth'],
    draw: ({ random, goal, count, depth, solver }) => solvableBoards(random, goal, count, depth, solver),
  },
  unsolvable: {
    keys: ['count'],
    isUnsolvable: true,
    draw: ({ random, goal, count }) => Array.from({ length: count }, () => uniformBoard(random, goal, false)),
  },
};

export function textOfBoard(board: string | readonly unknown[]): string {
  return typeof board === 'string' ? board : board.flat().join(' ');
}

export function checkSource(contract: Contract, goal: Board, source: BoardSource): void {
  const { keys, isUnsolvable } = KINDS[source.kind];
  const stray = Object.keys(source).find((key) => key !== 'kind' && !keys.some((known) => known === key));
  if (stray) throw new InputError(`the kind ${source.kind} takes no "${stray}". Remove it.`);
  if (keys[0] && keys[0] !== 'depth' && source[keys[0]] === undefined) {
    throw new InputError(`the kind ${source.kind} needs "${keys[0]}". Add it.`);
  }
  if (isUnsolvable && contract.output.unsolvable === null) {
    throw new InputError(
      'this problem has no answer for an unsolvable board. Set output.unsolvable, or remove these boards.',
    );
  }
  if (source.depth !== undefined) parseDepth(source.depth);
  for (const task of fixedTasks(contract, goal, source)) checkAnswerable(contract, task);
}

export function checkAnswerable({ output }: Contract, task: Task): void {
  if (output.unsolvable === null && !isSolvable(task)) {
    throw new InputError(
      `${formatTiles(task.start.tiles)} is unsolvable, and this problem has no such boards. Remove it.`,
    );
  }
}

/** A fixed board is `start`, or `start -> goal` where the input gives a goal. */
function fixedTasks({ input }: Contract, goal: Board, source: BoardSource): Task[] {
  return (source.boards ?? []).map((board, index) =>
    at(`board ${index + 1}`, () => {
      const [start, ownGoal] = textOfBoard(board).split('->');
      if (ownGoal && !input.withGoal)
        throw new InputError('a board with its own goal needs input.withGoal to be true.');
      return { start: parseBoard(start, goal), goal: ownGoal ? parseBoard(ownGoal, goal) : goal };
    }),
  );
}

export async function drawTasks(
  contract: Contract,
  goal: Board,
  source: BoardSource,
  random: Random,
  solver: SolverOptions,
): Promise<Task[]> {
  const depth = source.depth === undefined ? undefined : parseDepth(source.depth);
  const draw = async (target: Board, count: number): Promise<Task[]> => {
    const boards = await KINDS[source.kind].draw({ random, goal: target, count, depth, solver });
    return boards.map((start) => ({ start, goal: target }));
  };
  const tasks = fixedTasks(contract, goal, source);
  if (!contract.input.withGoal) return [...tasks, ...(await draw(goal, source.count ?? 1))];
  for (let drawn = 0; drawn < (source.count ?? 1); drawn++) tasks.push(...(await draw(shuffledBoard(random, goal), 1)));
  return tasks;
}
