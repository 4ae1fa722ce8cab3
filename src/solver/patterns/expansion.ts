/**
 * Expands a batch of search nodes.
 *
 * Nearly every look-up in a large table misses the processor's cache. So all the addresses of a batch are computed
 * first, and then loaded in one tight loop, where the misses overlap.
 *
 * Nodes lie on one stack. A node is a header, then a slot for each pattern in each of two views of the board. A slot
 * is the pattern's cells, and then its entry: `order << 8 | distance`. Each `| 0` spares an overflow check.
 */
import { addressOf, shiftedOrder, shiftsFor, zoneOf } from './addressing.ts';
import { CELL_BITS, CELL_MASK } from './automaton.ts';

export const BATCH = 64;

/** The header: the automaton's state, `the parent's offset << 2 | direction`, and each view's estimate. */
export const STATE = 0;
export const LINK = 1;
export const ESTIMATES = 2;
const HEADER_SIZE = 4;
export const DISTANCE_BITS = 8;
const DISTANCE_MASK = 255;

/**
 * A candidate is a child that is not yet on the stack: a state, a link, and a change for each view, in the order in
 * which they are looked up. A change is the offset of a slot in the node, and its new content.
 */
const CANDIDATE_BITS = 3;
const FIRST_CHANGE = 2;
const SECOND_CHANGE = 5;
const SLOT = 0;
const HELD = 1;
const ENTRY = 2;

const MAX_CANDIDATES = 4 * BATCH;
/** Pages that a search does not reach are never touched. */
export const nodes = new Int32Array(1 << 25);
/** The same memory, for copying a slot at a time. No pair of words has the bits of a NaN, so none is changed. */
const pairs = new Float64Array(nodes.buffer);
const candidates = new Int32Array(MAX_CANDIDATES << CANDIDATE_BITS);
/** The candidates that passed the first view: `offset << 2 | one more than the change in its estimate`. */
const alive = new Int32Array(MAX_CANDIDATES);
/** For each look-up: its address, and then the byte that is there. */
const probes = new Int32Array(MAX_CANDIDATES);
/** Each view's cell for each of the board's, at `view << CELL_BITS | cell`. */
export const viewCells = new Uint8Array(4 << CELL_BITS);

export function slotOffset(view: number, pattern: number): number {
  return (HEADER_SIZE + (((pattern << 1) | view) << 1)) | 0;
}

function viewOfSlot(slot: number): number {
  return (slot >> 1) & 1;
}

/** Makes a move in one view of a node. Writes the change, and returns the address of its new entry. */
function move(node: number, nodeSize: number, view: number, from: number, to: number, change: number): number {
  const blank = viewCells[(view << CELL_BITS) | (from & CELL_MASK)];
  const tile = viewCells[(view << CELL_BITS) | (to & CELL_MASK)];
  const first = slotOffset(view, 0);
  // Four words a pattern. One of them holds the tile, and it is found without a branch.
  let offset = ((nodes[(node + first + 4) | 0] >> tile) & 1) << 2;
  for (let other = 8; other + HEADER_SIZE < nodeSize; other = (other + 4) | 0) {
    offset |= other & ((nodes[(node + first + other) | 0] << (31 - tile)) >> 31);
  }
  const pattern = offset >> 2;
  const slot = (first + offset) | 0;
  const held = nodes[(node + slot) | 0];
  const entry = nodes[(node + slot) | 1];
  const heldAfter = held ^ (1 << tile) ^ (1 << blank);
  const order = shiftedOrder(shiftsFor(pattern, held, tile, blank), entry >> DISTANCE_BITS);
  candidates[(change + SLOT) | 0] = slot;
  candidates[(change + HELD) | 0] = heldAfter;
  candidates[(change + ENTRY) | 0] = (order << DISTANCE_BITS) | (entry & DISTANCE_MASK);
  return addressOf(pattern, zoneOf(pattern, heldAfter, tile), order);
}

/** +1 if bit 1 of one more than the entry's distance is the bit in the table's `byte`, and otherwise -1. */
function stepOf(entry: number, byte: number): number {
  return (1 - ((((byte >> ((entry >> DISTANCE_BITS) & 7)) << 1) ^ (entry + 1)) & 2)) | 0;
}

function load(table: Uint8Array, count: number): void {
  for (let index = 0; index < count; index++) probes[index] = table[probes[index]];
}

function tryFirstView(automaton: Int32Array, start: number, end: number, nodeSize: number): number {
  let count = 0;
  for (let node = start; node < end; node = (node + nodeSize) | 0) {
    const state = nodes[node | STATE];
    const moves = (state >> CELL_BITS) << 2;
    // The view with the larger estimate goes first. It is likelier to cut a child off, which spares a look-up.
    const view = (nodes[node | ESTIMATES] - nodes[node | ESTIMATES | 1]) >>> 31;
    for (let direction = 0; direction < 4; direction++) {
      const next = automaton[moves | direction];
      if (next < 0) continue;
      const candidate = count << CANDIDATE_BITS;
      candidates[candidate | STATE] = next;
      candidates[candidate | LINK] = (node << 2) | direction;
      probes[count] = move(node, nodeSize, view, state, next, candidate | FIRST_CHANGE);
      count = (count + 1) | 0;
    }
  }
  return count;
}

function trySecondView(count: number, nodeSize: number, movesLeft: number): number {
  let kept = 0;
  for (let index = 0; index < count; index++) {
    const candidate = index << CANDIDATE_BITS;
    const node = candidates[candidate | LINK] >> 2;
    const view = viewOfSlot(candidates[candidate | (FIRST_CHANGE + SLOT)]);
    const entry = candidates[candidate | (FIRST_CHANGE + ENTRY)];
    const step = stepOf(entry, probes[index]);
    if (((nodes[node | ESTIMATES | view] + step) | 0) >= movesLeft) continue;
    candidates[candidate | (FIRST_CHANGE + ENTRY)] = entry + step;
    alive[kept] = (candidate << 2) | (step + 1);
    probes[kept] = move(
      node,
      nodeSize,
      view ^ 1,
      nodes[node | STATE],
      candidates[candidate | STATE],
      candidate | SECOND_CHANGE,
    );
    kept = (kept + 1) | 0;
  }
  return kept;
}

function push(count: number, nodeSize: number, movesLeft: number, top: number): number {
  let child = top;
  for (let index = 0; index < count; index++) {
    const candidate = alive[index] >> 2;
    const link = candidates[candidate | LINK];
    const node = link >> 2;
    const slot = candidates[candidate | (SECOND_CHANGE + SLOT)];
    const entry = candidates[candidate | (SECOND_CHANGE + ENTRY)];
    const view = viewOfSlot(slot);
    const step = stepOf(entry, probes[index]);
    const estimate = (nodes[node | ESTIMATES | view] + step) | 0;
    if (estimate >= movesLeft) continue;
    copyNode(node, child, HEADER_SIZE, nodeSize);
    const firstSlot = (child + candidates[candidate | (FIRST_CHANGE + SLOT)]) | 0;
    nodes[child | STATE] = candidates[candidate | STATE];
    nodes[child | LINK] = link;
    nodes[child | ESTIMATES | view] = estimate;
    nodes[child | ESTIMATES | (view ^ 1)] = nodes[node | ESTIMATES | (view ^ 1)] + (alive[index] & 3) - 1;
    nodes[firstSlot] = candidates[candidate | (FIRST_CHANGE + HELD)];
    nodes[firstSlot | 1] = candidates[candidate | (FIRST_CHANGE + ENTRY)];
    nodes[(child + slot) | 0] = candidates[candidate | (SECOND_CHANGE + HELD)];
    nodes[(child + slot) | 1] = entry + step;
    child = (child + nodeSize) | 0;
  }
  return child;
}

function copyNode(from: number, to: number, start: number, nodeSize: number): void {
  for (let offset = start; offset < nodeSize; offset = (offset + 4) | 0) {
    const source = (from + offset) >> 1;
    const target = (to + offset) >> 1;
    pairs[target] = pairs[source];
    pairs[target | 1] = pairs[source | 1];
  }
}

export interface Expander {
  readonly automaton: Int32Array;
  readonly table: Uint8Array;
  readonly nodeSize: number;
}

/** Writes, at `top`, the children of up to BATCH nodes that can still reach the goal in time. Returns the new top. */
export function expand(
  { automaton, table, nodeSize }: Expander,
  start: number,
  end: number,
  movesLeft: number,
  top: number,
): number {
  const tried = tryFirstView(automaton, start, end, nodeSize);
  load(table, tried);
  const kept = trySecondView(tried, nodeSize, movesLeft);
  load(table, kept);
  return push(kept, nodeSize, movesLeft, top);
}

const RANKS = 16;
const rankEnds = new Int32Array(2 * RANKS);

/** Puts the nodes with the lowest estimates first. It uses the stack above `end`. */
export function sortByPromise(start: number, end: number, nodeSize: number, movesLeft: number): void {
  const rankOf = (node: number): number =>
    Math.max(0, RANKS - 1 - movesLeft + ((nodes[node | ESTIMATES] + nodes[node | ESTIMATES | 1]) >> 1));
  rankEnds.fill(0);
  for (let node = start; node < end; node += nodeSize) rankEnds[rankOf(node) + 1] += nodeSize;
  for (let rank = 1; rank < RANKS; rank++) rankEnds[rank] += rankEnds[rank - 1];
  for (let node = start; node < end; node += nodeSize) {
    const rank = rankOf(node);
    copyNode(node, end + rankEnds[rank], 0, nodeSize);
    rankEnds[rank] += nodeSize;
  }
  nodes.copyWithin(start, end, end + (end - start));
}
