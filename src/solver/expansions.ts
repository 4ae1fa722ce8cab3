import type { Task } from '../puzzle/board.ts';
import { type Estimate, estimator } from '../puzzle/estimates.ts';
import { relabel } from '../puzzle/relabel.ts';
import { distanceTable } from './distance-table.ts';

/**
 * How many boards a search with a closed set expands, however it breaks ties. With a consistent estimate h and an
 * optimum C, A* expands every board with g + h < C, and none with g + h > C. Breadth-first search has no estimate,
 * and saves one layer if it tests for the goal as it generates. The board must be solvable, and of up to 10 cells.
 */
export function expansionRange({ start, goal }: Task, estimate: Estimate | undefined): { least: number; most: number } {
  const table = distanceTable(goal);
  const board = relabel(start, goal, table.goal);
  const optimum = table.distanceOf(board) ?? 0;
  const estimateOf = estimate && estimator(estimate, table.goal);
  const isSeen = new Uint8Array(table.size);
  let layer = [table.indexOf(board)];
  let [least, most] = [0, 0];
  isSeen[layer[0]] = 1;
  for (let depth = 0; layer.length > 0; depth++) {
    const next: number[] = [];
    for (const index of layer) {
      const cost = depth + (estimateOf?.(table.boardAt(index).tiles) ?? 0);
      if (cost > optimum) continue;
      most++;
      if (cost < optimum - Number(!estimate)) least++;
      for (let link = index * 4; link < index * 4 + 4; link++) {
        const other = table.links[link];
        if (!isSeen[other]) next.push(other);
        isSeen[other] = 1;
      }
    }
    layer = next;
  }
  return { least, most };
}
