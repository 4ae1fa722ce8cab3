/**
 * An automaton that forbids needless strings of moves (Taylor and Korf, 1993).
 *
 * A string is needless if a shorter one, or one as long that comes first in dictionary order, does the same from the
 * same cell. The first of all shortest solutions contains no such string, so it is never cut off.
 */
import { sharedCopy } from '../../platform/shared-memory.ts';
import { cellCount, type Size } from '../../puzzle/board.ts';
import { neighbourTable, OFF_BOARD } from '../../puzzle/moves.ts';

/** A state is `index << CELL_BITS | the blank's cell`. The first states, one a cell, are the starts. */
export const CELL_BITS = 5;
export const CELL_MASK = 31;
const FORBIDDEN = -1;
const ABSENT = -2;

interface MoveString {
  readonly start: number;
  /** A leading 1, then two bits a move. */
  readonly moves: number;
  readonly length: number;
}

/** The state after each move, at `index * 4 + direction`, or -1. It knows needless strings of up to `depth` moves. */
export function buildAutomaton(size: Size, depth: number): Int32Array {
  const cells = cellCount(size);
  const steps = neighbourTable(size);
  const needless = Array.from({ length: cells }, (_, start) => findNeedless(cells, steps, start, depth)).flat();
  const keys = new Set(needless.map(({ start, moves }) => (moves << CELL_BITS) | start));
  const trie = new Trie(cells, steps);
  for (const string of needless) if (!endsInAnother(string, steps, keys)) trie.insert(string);
  return sharedCopy(Int32Array, trie.intoAutomaton());
}

/** Breadth-first search from one cell. Boards are strings, with a character a cell. */
function findNeedless(cells: number, steps: Int8Array, start: number, depth: number): MoveString[] {
  const needless: MoveString[] = [];
  const tiles = Array.from({ length: cells }, (_, cell) => cell);
  const seen = new Set([String.fromCharCode(...tiles)]);
  let layer = [{ tiles, blank: start, moves: 1 }];
  for (let length = 1; length <= depth; length++) {
    const nextLayer: typeof layer = [];
    for (const { tiles: before, blank, moves } of layer) {
      for (let direction = 0; direction < 4; direction++) {
        const next = steps[blank * 4 + direction];
        // Undoing the last move is already ruled out by the strings of length 2.
        if (next === OFF_BOARD || (length > 2 && direction === ((moves & 3) ^ 1))) continue;
        const after = before.slice();
        after[blank] = before[next];
        after[next] = before[blank];
        const { size } = seen;
        const isNew = seen.add(String.fromCharCode(...after)).size > size;
        if (isNew) nextLayer.push({ tiles: after, blank: next, moves: moves * 4 + direction });
        else needless.push({ start, moves: moves * 4 + direction, length });
      }
    }
    layer = nextLayer;
  }
  return needless;
}

/** Such a string would add states and forbid nothing more. */
function endsInAnother({ start, moves, length }: MoveString, steps: Int8Array, keys: ReadonlySet<number>): boolean {
  let cell = start;
  for (let left = length - 1; left > 0; left--) {
    cell = steps[cell * 4 + ((moves >> (2 * left)) & 3)];
    const lead = 1 << (2 * left);
    if (keys.has(((lead | (moves & (lead - 1))) << CELL_BITS) | cell)) return true;
  }
  return false;
}

/** Aho and Corasick's matcher, with a root for each cell. */
class Trie {
  private readonly cells: number;
  private readonly steps: Int8Array;
  private readonly children: number[] = [];
  private readonly cellOf: number[] = [];

  constructor(cells: number, steps: Int8Array) {
    this.cells = cells;
    this.steps = steps;
    for (let cell = 0; cell < cells; cell++) this.addNode(cell);
  }

  insert({ start, moves, length }: MoveString): void {
    let node = start;
    for (let left = length - 1; left > 0; left--) {
      const direction = (moves >> (2 * left)) & 3;
      const slot = node * 4 + direction;
      if (this.children[slot] === ABSENT)
        this.children[slot] = this.addNode(this.steps[this.cellOf[node] * 4 + direction]);
      node = this.children[slot];
    }
    this.children[node * 4 + (moves & 3)] = FORBIDDEN;
  }

  intoAutomaton(): number[] {
    const { children, cellOf } = this;
    // The node of the longest proper suffix. The queue is breadth-first, so that node's moves are already complete.
    const fallback: number[] = new Array(cellOf.length).fill(ABSENT);
    const queue = cellOf.slice(0, this.cells);
    for (const node of queue) {
      for (let direction = 0; direction < 4; direction++) {
        const child = children[node * 4 + direction];
        const onward = node < this.cells ? this.steps[node * 4 + direction] : children[fallback[node] * 4 + direction];
        if (child === ABSENT || onward === FORBIDDEN) {
          children[node * 4 + direction] = onward;
        } else if (child !== FORBIDDEN) {
          fallback[child] = onward;
          queue.push(child);
        }
      }
    }
    return children.map((node) => (node < 0 ? FORBIDDEN : (node << CELL_BITS) | cellOf[node]));
  }

  private addNode(cell: number): number {
    this.children.push(ABSENT, ABSENT, ABSENT, ABSENT);
    return this.cellOf.push(cell) - 1;
  }
}
