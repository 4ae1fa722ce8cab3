/**
 * Finds entries in the table of the scheme in use.
 *
 * The scheme's small arrays are copied into fixed ones here. V8 can then compile their addresses and lengths into the
 * search, which makes it faster. Pages that a scheme does not need are never touched.
 */
import { OFF_BOARD } from '../../puzzle/moves.ts';
import { FIRST_ZONE_WORD, type IndexScheme, SET_BITS } from './index-scheme.ts';
import { TWIST_BITS, TWIST_MASK, TWISTED_BIT, WORD_BYTES } from './orders.ts';
import { MAX_CELLS, MAX_PATTERNS } from './tiers.ts';
import { LOW_BITS, LOW_MASK, LOW_RANK, lowestCell, placeAmong } from './zones.ts';

const MAX_SETS = 1 << 19;
const HIGH_BITS = MAX_CELLS - LOW_BITS;
/** A pattern has at most eight tiles. */
const PLACE_BITS = 3;

/** At `pattern << HIGH_BITS | high bits`. */
const highRank = new Int32Array(MAX_PATTERNS << HIGH_BITS);
const setBytes = new Uint8Array(MAX_SETS << SET_BITS);
const setWords = new Int32Array(setBytes.buffer);
export const shifts = new Uint16Array(1 << 18);
/** By pattern, then by the place that a tile leaves, then by the place that it takes. */
const shiftStarts = new Int32Array(MAX_PATTERNS << (2 * PLACE_BITS));
/** By pattern. They are longer than needed, since V8 keeps a short array where its address can change. */
const rowBytes = new Int32Array(32);
const rowOrigin = new Int32Array(32);
const inUse = { key: '' };

/** Call this before the functions below. It costs nothing if the scheme is already in use. */
export function useScheme(scheme: IndexScheme): void {
  if (inUse.key === scheme.key) return;
  inUse.key = scheme.key;
  setBytes.set(scheme.sets);
  shifts.set(scheme.shifts);
  for (const pattern of scheme.patterns) {
    const { index, tileCount, words, highBase, shiftBase } = pattern;
    highRank.set(scheme.highRank.subarray(highBase, highBase + (1 << HIGH_BITS)), index << HIGH_BITS);
    rowBytes[index] = words * WORD_BYTES;
    rowOrigin[index] = pattern.rowOrigin;
    for (let from = 0; from < tileCount; from++) {
      for (let to = 0; to < tileCount; to++) {
        shiftStarts[moveIndex(index, from, to)] = from === to ? shiftBase : shiftBase + (from * tileCount + to) * words;
      }
    }
  }
}

function moveIndex(pattern: number, from: number, to: number): number {
  return (((pattern << PLACE_BITS) | from) << PLACE_BITS) | to;
}

// Each `| 0` spares an overflow check.

export function zoneOf(pattern: number, held: number, blank: number): number {
  const record = (highRank[(pattern << HIGH_BITS) | (held >> LOW_BITS)] + LOW_RANK[held & LOW_MASK]) << SET_BITS;
  return (setWords[(record >> 2) | FIRST_ZONE_WORD] + setBytes[record | blank]) | 0;
}

/** Where the shifts start for the move of the tile on `from` to the free cell `to`: `shiftBase` if none is needed. */
export function shiftsFor(pattern: number, held: number, from: number, to: number): number {
  return shiftStarts[moveIndex(pattern, placeAmong(held, from), placeAmong(held ^ (1 << from), to))];
}

export function shiftedOrder(shiftStart: number, order: number): number {
  const shift = shifts[(shiftStart + (order >> 5)) | 0];
  return ((shift >> TWIST_BITS) << 5) | TWISTED_BIT[((shift & TWIST_MASK) << 5) | (order & 31)];
}

/** The byte that holds an entry. Its bit is `order & 7`. */
export function addressOf(pattern: number, zone: number, order: number): number {
  const inRow = (Math.imul(order >> 5, WORD_BYTES) + ((order & 31) >> 3)) | 0;
  return (rowOrigin[pattern] + Math.imul(zone, rowBytes[pattern]) + inRow) | 0;
}

/** An edge is three numbers: the zone that a move leads to, where its shifts start, and the blank's direction. */
export const EDGE = { zone: 0, shifts: 1, direction: 2, size: 3 } as const;

export function edgeBuffer(): Int32Array {
  return new Int32Array(32 * 4 * EDGE.size);
}

/** Lists every move out of `zone`, and returns the end of the list. */
export function listEdges(scheme: IndexScheme, pattern: number, zone: number, edges: Int32Array): number {
  const held = scheme.heldCells[zone];
  let end = 0;
  for (let rest = scheme.regionCells[zone]; rest !== 0; rest &= rest - 1) {
    const blank = lowestCell(rest);
    for (let direction = 0; direction < 4; direction++) {
      const tile = scheme.steps[blank * 4 + direction];
      if (tile === OFF_BOARD || ((held >> tile) & 1) === 0) continue;
      edges[end + EDGE.zone] = zoneOf(pattern, held ^ (1 << tile) ^ (1 << blank), tile);
      edges[end + EDGE.shifts] = shiftsFor(pattern, held, tile, blank);
      edges[end + EDGE.direction] = direction;
      end += EDGE.size;
    }
  }
  return end;
}
