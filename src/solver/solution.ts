import { InputError } from '../errors.ts';
import { type Board, formatTiles } from '../puzzle/board.ts';
import { grouped } from '../wording.ts';

export const ALGORITHMS = ['ida', 'astar', 'bfs'] as const;
export type Algorithm = (typeof ALGORITHMS)[number];

export const DEFAULT_MAX_NODES = 200_000_000;

export interface Solution {
  /** A shortest path, in the letters udlr. Null for an unsolvable board. */
  readonly moves: string | null;
  /** How many boards the search expanded. */
  readonly nodes: number;
}

export function overBudget(board: Board, maxNodes: number, atLeast: number): InputError {
  return new InputError(
    `The board ${formatTiles(board.tiles)} needs at least ${atLeast} moves, and no shortest path was found within ` +
      `${grouped(maxNodes)} nodes. Raise --max-nodes to search longer.`,
  );
}

export type SolverEvent =
  | { readonly type: 'tables'; readonly size: string; readonly done: number; readonly total: number }
  | { readonly type: 'solving'; readonly done: number; readonly total: number };

export interface SolverOptions {
  readonly algorithm?: Algorithm;
  /** The search budget for one board. */
  readonly maxNodes?: number;
  /** How many threads to use. The default is the number of cores. */
  readonly jobs?: number;
  readonly signal?: AbortSignal;
  readonly onProgress?: (event: SolverEvent) => void;
}
