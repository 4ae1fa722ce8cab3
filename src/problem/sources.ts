import { asksPath, type Contract } from '../contract/contract.ts';
import { at, InputError } from '../core/errors.ts';
import { type Board, formatTiles, type Task } from '../puzzle/board.ts';
import { isSolvable } from '../puzzle/parity.ts';
import { parseBoard } from '../puzzle/parse.ts';
import type { SolverOptions } from '../solver/solution.ts';
import { parseDepth, shuffledBoard } from './boards.ts';
import { checkEnumerable, KINDS } from './kinds.ts';
import type { Random } from './random.ts';
import type { BoardSource } from './schema.ts';

export function textOfBoard(board: string | readonly unknown[]): string {
  return typeof board === 'string' ? board : board.flat().join(' ');
}

export function checkSource(contract: Contract, goal: Board, source: BoardSource): void {
  const { requires, allows, isUnsolvable, enumerates } = KINDS[source.kind];
  const stray = Object.keys(source).find((key) => !['kind', requires, allows].includes(key));
  if (stray) throw new InputError(`the kind ${source.kind} takes no "${stray}". Remove it.`);
  if (requires && source[requires] === undefined) {
    throw new InputError(`the kind ${source.kind} needs "${requires}". Add it.`);
  }
  if (isUnsolvable && !takesUnsolvable(contract)) {
    throw new InputError(
      'this problem has no answer for an unsolvable board. Set output.unsolvable, or remove these boards.',
    );
  }
  if (enumerates) checkEnumerable(source.kind, goal);
  if (source.depth !== undefined) parseDepth(source.depth);
  for (const task of fixedTasks(contract, goal, source)) checkAnswerable(contract, task);
}

function takesUnsolvable(contract: Contract): boolean {
  return contract.output.unsolvable !== null || !asksPath(contract);
}

export function isAnswerable(contract: Contract, task: Task): boolean {
  return takesUnsolvable(contract) || isSolvable(task);
}

export function checkAnswerable(contract: Contract, task: Task): void {
  if (!isAnswerable(contract, task)) {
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
