/**
 * Fills a pattern table by breadth-first search from the goal, on bit sets.
 *
 * Each move changes the colour, on a chessboard, of one tile's cell. So the zones that grow in one layer only read
 * zones that do not, and threads can share a layer out with no locks.
 */
import { sharedArray } from '../../platform/shared-memory.ts';
import { EDGE, edgeBuffer, listEdges, shifts, useScheme, zoneOf } from './addressing.ts';
import type { IndexScheme, Pattern } from './index-scheme.ts';
import { TWIST_BITS, TWIST_MASK, TWISTED_BIT, WORD_BITS, WORD_BYTES } from './orders.ts';

const FULL_WORD = (1 << WORD_BITS) - 1;
/** Threads claim about this many words at a time. */
const BLOCK_WORDS = 16_384;

interface Growth {
  /** A word of 24 bits for each word of the table: the entries found so far. */
  readonly reached: Int32Array;
  /** By zone: the last layer in which it grew, counting the goal's as 1, and the next in which it might. */
  readonly grewIn: Uint8Array;
  readonly dueIn: Uint8Array;
}

/** A build in progress, in shared memory. */
export interface Build {
  readonly scheme: IndexScheme;
  readonly table: Uint8Array;
  readonly growths: readonly Growth[];
  /** By pattern, the next zone of this layer that nobody has claimed. Zero them between layers. */
  readonly claims: Int32Array;
}

export interface LayerProgress {
  readonly grownWords: number;
  readonly filledWords: number;
}

export function startBuild(scheme: IndexScheme, table: Uint8Array): Build {
  useScheme(scheme);
  const growths = scheme.patterns.map((pattern) => {
    const { zoneCount, zoneBase, words, goalCells, goalOrder } = pattern;
    const growth = {
      reached: sharedArray(Int32Array, zoneCount * words),
      grewIn: sharedArray(Uint8Array, zoneCount),
      dueIn: sharedArray(Uint8Array, zoneCount),
    };
    const goal = zoneOf(pattern.index, goalCells, scheme.partition.blank) - zoneBase;
    growth.reached[goal * words + (goalOrder >> 5)] = 1 << (goalOrder & 31);
    growth.grewIn[goal] = 1;
    markNeighbours(growth, zoneBase, listEdges(scheme, pattern.index, goal + zoneBase, edges), 2);
    return growth;
  });
  return { scheme, table, growths, claims: sharedArray(Int32Array, growths.length) };
}

const edges = edgeBuffer();
/** The words of the current zone that are not yet full, and what its neighbours offer to each. */
const openWords = new Int32Array(2048);
const offers = new Int32Array(2048);

/** Undoes a twist on a whole word, a byte at a time, at `(twist * 4 + byte) * 256 + value`. */
const UNTWIST = new Int32Array(16 * 4 * 256);
for (let twist = 0; twist < 16; twist++) {
  for (let bit = 0; bit < WORD_BITS; bit++) {
    const twisted = TWISTED_BIT[twist * 32 + bit];
    UNTWIST[(twist * 4 + (twisted >> 3)) * 256 + (1 << (twisted & 7))] = 1 << bit;
  }
}
for (let index = 0; index < UNTWIST.length; index++) {
  const lowest = index & -index & 255;
  if (lowest !== 0) UNTWIST[index] = UNTWIST[index - lowest] | UNTWIST[(index & ~255) + lowest];
}

/** Does this thread's share of finding the entries at `distance`. */
export function growLayer({ build, distance }: { build: Build; distance: number }): LayerProgress {
  useScheme(build.scheme);
  const progress = { grownWords: 0, filledWords: 0 };
  build.scheme.patterns.forEach((pattern, index) => {
    const growth = build.growths[index];
    const block = Math.ceil(BLOCK_WORDS / pattern.words);
    for (
      let first = Atomics.add(build.claims, index, block);
      first < pattern.zoneCount;
      first = Atomics.add(build.claims, index, block)
    ) {
      const end = Math.min(first + block, pattern.zoneCount);
      for (let zone = first; zone < end; zone++) {
        if (growth.dueIn[zone] === distance + 1) growZone(build, pattern, growth, zone, distance, progress);
      }
    }
  });
  return progress;
}

function growZone(
  { scheme, table }: Build,
  pattern: Pattern,
  growth: Growth,
  zone: number,
  distance: number,
  progress: { grownWords: number; filledWords: number },
): void {
  const { words, zoneBase } = pattern;
  const { reached, grewIn } = growth;
  const row = zone * words;
  const openCount = listOpenWords(reached, row, words);
  if (openCount === 0) return;
  const edgeEnd = listEdges(scheme, pattern.index, zone + zoneBase, edges);
  for (let edge = 0; edge < edgeEnd; edge += EDGE.size) {
    const other = edges[edge + EDGE.zone] - zoneBase;
    if (grewIn[other] !== distance) continue;
    const shiftStart = edges[edge + EDGE.shifts];
    if (shiftStart === pattern.shiftBase) gather(reached, other * words, openCount);
    else gatherShifted(reached, other * words, openCount, shiftStart);
  }
  const tableRow = pattern.rowOrigin + (zone + zoneBase) * words * WORD_BYTES;
  let grown = 0;
  let filled = 0;
  for (let open = 0; open < openCount; open++) {
    const word = openWords[open];
    const fresh = offers[open] & ~reached[row + word];
    if (fresh === 0) continue;
    reached[row + word] |= fresh;
    grown++;
    filled += (reached[row + word] + 1) >> WORD_BITS;
    if ((distance & 2) === 0) continue;
    const address = tableRow + word * WORD_BYTES;
    table[address] |= fresh;
    table[address + 1] |= fresh >> 8;
    table[address + 2] |= fresh >> 16;
  }
  if (grown === 0) return;
  progress.grownWords += grown;
  progress.filledWords += filled;
  grewIn[zone] = distance + 1;
  markNeighbours(growth, zoneBase, edgeEnd, distance + 2);
}

function markNeighbours({ dueIn }: Growth, zoneBase: number, edgeEnd: number, layer: number): void {
  for (let edge = 0; edge < edgeEnd; edge += EDGE.size) dueIn[edges[edge + EDGE.zone] - zoneBase] = layer;
}

function listOpenWords(reached: Int32Array, row: number, words: number): number {
  let count = 0;
  for (let word = 0; word < words; word++) {
    openWords[count] = word;
    offers[count] = 0;
    count = (count + ((reached[(row + word) | 0] - FULL_WORD) >>> 31)) | 0;
  }
  return count;
}

function gather(reached: Int32Array, row: number, openCount: number): void {
  for (let open = 0; open < openCount; open++) offers[open] |= reached[(row + openWords[open]) | 0];
}

function gatherShifted(reached: Int32Array, row: number, openCount: number, shiftStart: number): void {
  for (let open = 0; open < openCount; open++) {
    const shift = shifts[(shiftStart + openWords[open]) | 0];
    const bits = reached[(row + (shift >> TWIST_BITS)) | 0];
    const tables = (shift & TWIST_MASK) << 10;
    offers[open] |=
      UNTWIST[tables | (bits & 255)] |
      UNTWIST[tables | 256 | ((bits >> 8) & 255)] |
      UNTWIST[tables | 512 | ((bits >> 16) & 255)];
  }
}
