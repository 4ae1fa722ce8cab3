import { InputError } from '../core/errors.ts';
import type { SearchOptions } from '../core/options.ts';
import { grouped } from '../core/wording.ts';
import { type Board, formatTiles } from '../puzzle/board.ts';

export const DEFAULT_MAX_NODES = 200_000_000;

export interface Solution {
  /** A shortest path, in the letters udlr. Null for an unsolvable board. */
  readonly moves: string | null;
  /** How many boards the search expanded. */
  readonly nodes: number;
}

export function overBudget(board: Board, maxNodes: number, atLeast: number): InputError {
  return new InputError(
    (option) =>
      `The board ${formatTiles(board.tiles)} needs at least ${atLeast} moves, and no shortest path was found within ` +
      `${grouped(maxNodes)} nodes. Raise ${option('maxNodes')} to search longer.`,
  );
}

export type SolverEvent =
  | { readonly type: 'tables'; readonly size: string; readonly done: number; readonly total: number }
  | { readonly type: 'solving'; readonly done: number; readonly total: number };

export interface SolverOptions extends SearchOptions {
  readonly signal?: AbortSignal;
  readonly onProgress?: (event: SolverEvent) => void;
}
