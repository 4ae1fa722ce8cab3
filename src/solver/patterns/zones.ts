/**
 * A zone is the set of cells that a pattern's tiles hold, with the free region that holds the blank. Inside a zone
 * the blank moves for nothing. Sets of cells are bit masks, numbered in rising order.
 */
import { cellCount, type Size } from '../../puzzle/board.ts';

export const LOW_BITS = 13;
export const LOW_MASK = (1 << LOW_BITS) - 1;

/** A set's number is the sum of this, for its low bits, and of `highRank`. */
export const LOW_RANK = new Uint16Array(1 << LOW_BITS);
const LOW_COUNT = new Uint8Array(1 << LOW_BITS);
const seenWithCount = new Uint16Array(LOW_BITS + 1);
for (let bits = 0; bits <= LOW_MASK; bits++) {
  LOW_COUNT[bits] = LOW_COUNT[bits >> 1] + (bits & 1);
  LOW_RANK[bits] = seenWithCount[LOW_COUNT[bits]]++;
}

/** How many of `cells` come before `cell`. */
export function placeAmong(cells: number, cell: number): number {
  const before = cells & ((1 << cell) - 1);
  return LOW_COUNT[before & LOW_MASK] + LOW_COUNT[before >> LOW_BITS];
}

export function lowestCell(cells: number): number {
  return 31 - Math.clz32(cells & -cells);
}

/** All the zones of patterns of one size. Each array is by set or by zone, counted on from those already there. */
export interface ZoneLists {
  readonly highRank: number[];
  readonly firstZone: number[];
  /** By zone: the tiles' cells, and the blank's region. */
  readonly heldCells: number[];
  readonly regionCells: number[];
}

export function listZones(size: Size, tileCount: number, lists: ZoneLists): void {
  const { columns } = size;
  const all = (1 << cellCount(size)) - 1;
  let leftEdge = 0;
  for (let row = 0; row < size.rows; row++) leftEdge |= 1 << (row * columns);
  const highBase = lists.highRank.length;
  for (let high = 0; high <= all >> LOW_BITS; high++) lists.highRank.push(0);
  for (let held = (1 << tileCount) - 1; held <= all; held = nextSet(held)) {
    lists.highRank[highBase + (held >> LOW_BITS)] = lists.firstZone.length - LOW_RANK[held & LOW_MASK];
    lists.firstZone.push(lists.heldCells.length);
    for (let free = all & ~held; free !== 0;) {
      let region = free & -free;
      for (let before = 0; before !== region;) {
        before = region;
        region |= ((region << 1) & ~leftEdge) | ((region & ~leftEdge) >> 1) | (region << columns) | (region >> columns);
        region &= free;
      }
      lists.heldCells.push(held);
      lists.regionCells.push(region);
      free &= ~region;
    }
  }
}

/** The next larger number with as many bits set. */
function nextSet(set: number): number {
  const carried = set + (set & -set);
  return carried | ((set ^ carried) >> (lowestCell(set) + 2));
}
