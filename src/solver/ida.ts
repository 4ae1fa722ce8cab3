import { blankCell, cellCount, type Task } from '../puzzle/board.ts';
import { LETTERS, neighbourTable, OFF_BOARD } from '../puzzle/moves.ts';
import { manhattanDistance, manhattanTable } from './manhattan.ts';
import { overBudget, type Solution } from './solution.ts';

/** IDA* with the Manhattan distance, on a solvable board. */
export function solveByIda({ start, goal }: Task, maxNodes: number): Solution {
  const cells = cellCount(start);
  const manhattan = manhattanTable(goal);
  const steps = neighbourTable(start);
  const tiles = Uint8Array.from(start.tiles);
  const path: string[] = [];
  const first = manhattanDistance(manhattan, start.tiles);
  let nodes = 0;
  let bound = first;

  function search(blank: number, previous: number, distance: number, movesLeft: number): boolean {
    if (distance === 0) return true;
    if (++nodes > maxNodes) throw overBudget(start, maxNodes, bound);
    for (let direction = 0; direction < 4; direction++) {
      const next = steps[blank * 4 + direction];
      if (next === OFF_BOARD || next === previous) continue;
      const tile = tiles[next];
      const after = distance + manhattan[tile * cells + blank] - manhattan[tile * cells + next];
      if (after >= movesLeft) continue;
      tiles[blank] = tile;
      if (search(next, blank, after, movesLeft - 1)) return path.unshift(LETTERS[direction]) > 0;
      tiles[next] = tile;
    }
    return false;
  }

  while (!search(blankCell(start), OFF_BOARD, first, bound)) bound += 2;
  return { moves: path.join(''), nodes };
}
