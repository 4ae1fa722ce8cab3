import { at } from '../core/errors.ts';
import type { OptionsOf } from '../core/options.ts';
import { parseDepth, solvableBoards, uniformBoard } from '../problem/boards.ts';
import { freshSeed, Random } from '../problem/random.ts';
import type { Board } from '../puzzle/board.ts';
import { goalOf } from '../puzzle/board-options.ts';
import type { SolverOptions } from '../solver/solution.ts';

const CHUNK = 4096;

export interface GenerateOptions extends OptionsOf<'generate'>, SolverOptions {}

/** Boards, some thousands at a time, so that any count fits in memory. */
export async function* generateChunks(options: GenerateOptions): AsyncGenerator<Board[]> {
  const { count = 1, seed = freshSeed(), unsolvable = 0, depth } = options;
  const goal = goalOf(options, { rows: 3, columns: 3 }) as Board;
  const range =
    depth === undefined
      ? undefined
      : at(
          (option) => option('depth'),
          () => parseDepth(depth),
        );
  const [order, random] = [new Random(seed, 'order'), new Random(seed, 'boards')];
  let unsolvableLeft = Math.round(count * unsolvable);
  for (let made = 0; made < count; made += CHUNK) {
    options.signal?.throwIfAborted();
    // Selection sampling: exactly the share asked for, in random places.
    const isSolvable = Array.from({ length: Math.min(CHUNK, count - made) }, (_, index) => {
      const isChosen = order.between(1, count - made - index) <= unsolvableLeft;
      if (isChosen) unsolvableLeft--;
      return !isChosen;
    });
    const solvable = await solvableBoards(random, goal, isSolvable.filter(Boolean).length, range, options);
    let next = 0;
    yield isSolvable.map((wanted) => (wanted ? solvable[next++] : uniformBoard(random, goal, false)));
  }
}
