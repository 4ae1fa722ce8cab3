/**
 * One board for a search: for each cell, the goal cell of the tile that is on it. The blank is on the cell whose
 * home is the goal's blank.
 */
export type Homes = Uint8Array;

/** What an IDA* has done on one board. The search updates it, and can take it up again with other tables. */
export interface Effort {
  /** No path is shorter than this. */
  bound: number;
  nodes: number;
}

/** Asked every few thousand nodes. */
export type ShouldStop = () => boolean;

export interface Search {
  /** A shortest path for a solvable board, or undefined if it was told to stop. */
  solve(homes: Homes, effort: Effort, shouldStop: ShouldStop): string | undefined;
}

export const NODES_BETWEEN_CHECKS = 8192;
