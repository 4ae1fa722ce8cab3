import TinyQueue from 'tinyqueue';
import { InputError } from '../core/errors.ts';
import { grouped } from '../core/wording.ts';
import { BLANK, cellCount, formatSize, formatTiles, type Task } from '../puzzle/board.ts';
import { manhattanDistance, manhattanTable } from '../puzzle/estimates.ts';
import { LETTERS, neighbour, OFF_BOARD } from '../puzzle/moves.ts';
import { orderAt, rankOf } from '../puzzle/permutation.ts';
import { overBudget, type Solution } from './solution.ts';

/** Beyond this, a permutation's rank does not fit a number. */
const MAX_CELLS = 18;
const MAX_STORED = 4_000_000;

interface Node {
  readonly rank: number;
  readonly depth: number;
  /** Depth plus Manhattan distance. */
  readonly estimate: number;
  readonly direction: number;
  readonly parent: Node | undefined;
}

/** A* on a solvable board, with a binary heap. Ties go to the deeper node, which is likelier to be near the goal. */
export function solveByAStar({ start, goal }: Task, maxNodes: number): Solution {
  const cells = cellCount(start);
  if (cells > MAX_CELLS) {
    throw new InputError(
      (option) =>
        `A* takes boards of up to ${MAX_CELLS} cells, not ${formatSize(start)}. Use ${option('algorithm', 'ida')}.`,
    );
  }
  const manhattan = manhattanTable(goal);
  const estimate = manhattanDistance(manhattan, start.tiles);
  const root: Node = { rank: rankOf(start.tiles), depth: 0, estimate, direction: 0, parent: undefined };
  const open = new TinyQueue([root], (a, b) => a.estimate - b.estimate || b.depth - a.depth);
  const bestDepth = new Map([[root.rank, 0]]);
  let nodes = 0;
  for (let node = open.pop(); node; node = open.pop()) {
    if (bestDepth.get(node.rank) !== node.depth) continue;
    if (node.estimate === node.depth) return { moves: pathTo(node), nodes };
    if (++nodes > maxNodes) throw overBudget(start, maxNodes, node.estimate);
    if (bestDepth.size > MAX_STORED) {
      throw new InputError(
        (option) =>
          `A* stored ${grouped(MAX_STORED)} boards without solving ${formatTiles(start.tiles)}. Use ${option('algorithm', 'ida')}.`,
      );
    }
    const tiles = orderAt(node.rank, cells);
    const blank = tiles.indexOf(BLANK);
    const depth = node.depth + 1;
    for (let direction = 0; direction < 4; direction++) {
      const next = neighbour(start, blank, direction);
      if (next === OFF_BOARD) continue;
      const tile = tiles[next];
      const rank = rankOf(tiles.with(blank, tile).with(next, BLANK));
      if ((bestDepth.get(rank) ?? Number.POSITIVE_INFINITY) <= depth) continue;
      bestDepth.set(rank, depth);
      const change = manhattan[tile * cells + blank] - manhattan[tile * cells + next];
      open.push({ rank, depth, estimate: node.estimate + 1 + change, direction, parent: node });
    }
  }
  return { moves: null, nodes };
}

function pathTo(node: Node): string {
  return node.parent ? pathTo(node.parent) + LETTERS[node.direction] : '';
}
