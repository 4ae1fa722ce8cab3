import type { DistanceTable } from './distance-table.ts';

/** By a board's index in the table. */
export interface PathCounts {
  readonly shortest: Float32Array;
  /** Paths that are two moves longer, and never undo a move. */
  readonly nearlyShortest: Float32Array;
}

const counted = new WeakMap<DistanceTable, PathCounts>();

/** How many ways lead from each board to the goal. */
export function pathCounts(table: DistanceTable): PathCounts {
  const counts = counted.get(table) ?? countPaths(table);
  counted.set(table, counts);
  return counts;
}

function countPaths({ links, size }: DistanceTable): PathCounts {
  const shortest = new Float32Array(size);
  const nearlyShortest = new Float32Array(size);
  shortest[0] = 1;
  // Boards are nearest first, and no two neighbours are equally near, so a lower index is a step towards the goal.
  for (let board = 1; board < size; board++) {
    for (let link = board * 4; link < board * 4 + 4; link++)
      if (links[link] < board) shortest[board] += shortest[links[link]];
  }
  for (let board = 1; board < size; board++) {
    for (let link = board * 4; link < board * 4 + 4; link++) {
      const other = links[link];
      // One step away, and on from there by any path but the way back. Or one step nearer, and likewise.
      if (other > board) nearlyShortest[board] += shortest[other] - shortest[board];
      if (other < board && other > 0)
        nearlyShortest[board] += nearlyShortest[other] - (shortest[board] - shortest[other]);
    }
  }
  return { shortest, nearlyShortest };
}
