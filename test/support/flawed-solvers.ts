/**
 * Solvers with the mistakes that students make. They search the graph of a distance table, which is quick enough to
 * try them on thousands of boards. Each returns what its program would print.
 */
import { type Board, standardGoal } from '../../src/puzzle/board.ts';
import { distanceTable } from '../../src/solver/distance-table.ts';

const table = distanceTable(standardGoal({ rows: 3, columns: 3 }));
const boards = Array.from({ length: table.size }, (_, index) => table.boardAt(index).tiles);
const indexes = new Map(boards.map((tiles, index) => [tiles.join(''), index]));

type Tiles = readonly number[];
type Measure = (tiles: Tiles) => number;
export type Solver = (tiles: Tiles) => string;

const away = (a: number, b: number) => Math.abs(Math.floor(a / 3) - Math.floor(b / 3)) + Math.abs((a % 3) - (b % 3));
const sum = (tiles: Tiles, term: (tile: number, cell: number) => number) =>
  tiles.reduce((total, tile, cell) => total + term(tile, cell), 0);
const manhattan: Measure = (tiles) => sum(tiles, (tile, cell) => (tile ? away(tile - 1, cell) : 0));
const misplaced: Measure = (tiles) => sum(tiles, (tile, cell) => Number(tile !== 0 && tile - 1 !== cell));
const digits = (base: number) => (tiles: Tiles) => tiles.reduce((value, tile) => value * base + tile, 0);
const inversions: Measure = (tiles) =>
  sum(tiles, (tile, cell) => tiles.slice(cell).filter((later) => later && later < tile).length);
const lineOf = [(cell: number) => Math.floor(cell / 3), (cell: number) => cell % 3];
const conflictingPairs: Measure = (tiles) =>
  sum(tiles, (tile, cell) =>
    sum(tiles, (other, later) =>
      Number(
        tile > other &&
          other > 0 &&
          later > cell &&
          lineOf.some((line) => [tile - 1, other - 1, later].every((place) => line(place) === line(cell))),
      ),
    ),
  );

function byIndex(measure: Measure) {
  const values = new Float64Array(table.size).fill(-1);
  return (index: number) => {
    if (values[index] < 0) values[index] = measure(boards[index]);
    return values[index];
  };
}

interface AStar {
  estimate?: Measure;
  /** Boards with one key are taken for one board. */
  key?: Measure;
  /** The first path to a board is kept, even if a shorter one turns up. */
  firstWins?: boolean;
  ties?: 'newest' | 'oldest';
  order?: string;
  maxNodes?: number;
}

function aStar({
  estimate = manhattan,
  key = digits(9),
  firstWins = false,
  ties = 'newest',
  order = 'udlr',
  maxNodes = 1e9,
}: AStar): Solver {
  const [estimateAt, keyAt] = [byIndex(estimate), byIndex(key)];
  return (tiles) => {
    const start = indexes.get(tiles.join(''));
    if (start === undefined) return 'unsolvable';
    const buckets = Array.from({ length: 120 }, () => ({ items: [] as [number, string][], taken: 0 }));
    const depths = new Map([[keyAt(start), 0]]);
    buckets[0].items.push([start, '']);
    for (let cost = 0, nodes = 0; cost < buckets.length && nodes < maxNodes; nodes++) {
      const bucket = buckets[cost];
      const item = ties === 'newest' ? bucket.items.pop() : bucket.items[bucket.taken];
      if (!item) {
        cost++;
        continue;
      }
      bucket.taken++;
      const [board, path] = item;
      if (board === 0) return path;
      for (const letter of order) {
        const next = table.links[board * 4 + 'udlr'.indexOf(letter)];
        const known = depths.get(keyAt(next));
        if (known !== undefined && (firstWins || known <= path.length + 1)) continue;
        depths.set(keyAt(next), path.length + 1);
        const nextCost = Math.min(119, Math.floor(path.length + 1 + estimateAt(next)));
        buckets[nextCost].items.push([next, path + letter]);
        cost = Math.min(cost, nextCost);
      }
    }
    return 'unsolvable';
  };
}

function idaStar({
  estimate = manhattan,
  nextBound = (bound: number) => bound + 1,
  firstBound = 0,
  maxDepth = 99,
}): Solver {
  const estimateAt = byIndex(estimate);
  const search = (board: number, previous: number, movesLeft: number): string | undefined => {
    if (board === 0) return '';
    if (movesLeft === 0 || estimateAt(board) > movesLeft) return undefined;
    for (let direction = 0; direction < 4; direction++) {
      const next = table.links[board * 4 + direction];
      const rest = next === board || next === previous ? undefined : search(next, board, movesLeft - 1);
      if (rest !== undefined) return 'udlr'[direction] + rest;
    }
    return undefined;
  };
  return (tiles) => {
    const start = indexes.get(tiles.join(''));
    for (
      let bound = Math.max(firstBound, Math.floor(estimate(tiles)));
      start !== undefined && bound <= maxDepth;
      bound = nextBound(bound)
    ) {
      const path = search(start, -1, bound);
      if (path !== undefined) return path;
    }
    return 'unsolvable';
  };
}

/** Breadth-first search from the goal on strings, with its own rule for where the blank may go. */
function backward(allows: (from: number, to: number) => boolean, key: Measure = digits(9)): Solver {
  let paths: Map<number, string> | undefined;
  const fill = () => {
    const found = new Map([[key(boards[0]), '']]);
    const queue = [boards[0]];
    for (const tiles of queue) {
      const blank = tiles.indexOf(0);
      for (const [letter, step] of Object.entries({ d: -3, u: 3, r: -1, l: 1 })) {
        if (tiles[blank + step] === undefined || !allows(blank, blank + step)) continue;
        const next = tiles.with(blank, tiles[blank + step]).with(blank + step, 0);
        if (found.has(key(next))) continue;
        found.set(key(next), letter + found.get(key(tiles)));
        queue.push(next);
      }
    }
    return found;
  };
  return (tiles) => {
    paths ??= fill();
    return inversions(tiles) % 2 ? 'unsolvable' : (paths.get(key(tiles)) ?? 'unsolvable');
  };
}

export const correct = aStar({});
const except =
  (when: (tiles: Tiles) => boolean, answer: string): Solver =>
  (tiles) =>
    when(tiles) ? answer : correct(tiles);
const withParity =
  (count: Measure): Solver =>
  (tiles) =>
    count(tiles) % 2 ? 'unsolvable' : inversions(tiles) % 2 ? 'lr' : correct(tiles);
const isSolved = (tiles: Tiles) => manhattan(tiles) === 0;
const modulo = (base: number, modulus: number) => (tiles: Tiles) => digits(base)(tiles) % modulus;

/** The default tests were designed against these. */
export const KNOWN_FLAWS: Record<string, Solver> = {
  'first path wins, newest first': aStar({ firstWins: true }),
  'first path wins, oldest first': aStar({ firstWins: true, ties: 'oldest' }),
  'a hash modulo 10,007': aStar({ key: modulo(10, 10_007) }),
  'a hash modulo 100,003': aStar({ key: modulo(10, 100_003) }),
  'a hash modulo 362,880': aStar({ key: modulo(9, 362_880), ties: 'oldest' }),
  'a hash modulo 1,000,003': aStar({ key: modulo(10, 1_000_003), ties: 'oldest' }),
  'the blank counted in the estimate': idaStar({ estimate: (tiles) => manhattan(tiles) + away(tiles.indexOf(0), 8) }),
  'every conflicting pair counted': idaStar({ estimate: (tiles) => manhattan(tiles) + 2 * conflictingPairs(tiles) }),
  'an estimate weighted by 1.2': aStar({ estimate: (tiles) => 1.2 * manhattan(tiles) }),
  'two estimates added': aStar({ estimate: (tiles) => manhattan(tiles) + misplaced(tiles) }),
  'a bound raised by 3': idaStar({ nextBound: (bound) => bound + 3 }),
  'a depth cap of 30': idaStar({ maxDepth: 30 }),
  'a cap of 10,000 nodes': aStar({ maxNodes: 10_000, ties: 'oldest' }),
  'a move that wraps around a row': backward(() => true),
  'the solved board called unsolvable': except(isSolved, 'unsolvable'),
  'the solved board answered lr': except(isSolved, 'lr'),
  'a blank in the first cell misread': except((tiles) => tiles[0] === 0, 'unsolvable'),
  'silence on an unsolvable board': except((tiles) => inversions(tiles) % 2 === 1, ''),
  'parity that misses the last cell': withParity((tiles) => inversions(tiles.slice(0, 8))),
  'parity that counts the blank': withParity((tiles) => inversions(tiles) + tiles.indexOf(0)),
};

/** These were written afterwards, and the tests were not changed for them. */
export const HELD_OUT_FLAWS: Record<string, Solver> = {
  'first path wins, other move order': aStar({ firstWins: true, order: 'rdlu' }),
  'a hash modulo 65,536': aStar({ key: modulo(9, 65_536) }),
  'a hash modulo 49,999': aStar({ key: modulo(31, 49_999), ties: 'oldest' }),
  'a hash modulo 250,007': aStar({ key: modulo(9, 250_007), ties: 'oldest' }),
  'a backward table that drops a cell from its key': backward(
    (from, to) => away(from, to) === 1,
    (tiles) => digits(9)(tiles.slice(0, 7)),
  ),
  'a backward table hashed modulo 9,999,991': backward((from, to) => away(from, to) === 1, modulo(10, 9_999_991)),
  'an estimate weighted by 1.1': aStar({ estimate: (tiles) => 1.1 * manhattan(tiles) }),
  'squared distances': aStar({
    estimate: (tiles) => sum(tiles, (tile, cell) => (tile ? away(tile - 1, cell) ** 2 : 0)),
  }),
  'a first bound of 12': idaStar({ firstBound: 12 }),
  'a depth cap of 27': idaStar({ maxDepth: 27 }),
  'one move missing from a table': backward((from, to) => away(from, to) === 1 && !(from === 2 && to === 5)),
  'parity that misses the first cell': withParity((tiles) => inversions(tiles.slice(1))),
  'one-move boards answered with nothing': except((tiles) => manhattan(tiles) === 1, ''),
};

/** Also written afterwards. It is wrong so seldom that many seeds miss it. */
export const RARE_FLAW = aStar({ firstWins: true, estimate: misplaced });

export function isWrongOn(solver: Solver, start: Board) {
  const answer = solver(start.tiles);
  let index = indexes.get(start.tiles.join(''));
  if (index === undefined || answer === 'unsolvable') return index !== undefined || answer !== 'unsolvable';
  for (const letter of answer) index = table.links[index * 4 + 'udlr'.indexOf(letter)];
  return index !== 0 || answer.length !== table.distanceOf(start);
}
