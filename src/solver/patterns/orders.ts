/**
 * Numbers the orders that a pattern's tiles can have, read cell by cell.
 *
 * An order is a word and a bit. The word says where the tiles other than the first four are. The bit, one of 24, says
 * how those four are ordered among themselves. A move takes one tile from one place in the order to another, and so
 * takes all 24 orders of a word to one other word. That lets the builder move 24 entries at once.
 */
import { factorial, orderAt, rankOf } from '../../puzzle/permutation.ts';

const MINOR_TILES = 4;
export const WORD_BITS = 24;
export const WORD_BYTES = 3;
/** A shift is `word << TWIST_BITS | twist`. The twist, `from * 4 + to`, is the move as the four tiles see it. */
export const TWIST_BITS = 4;
export const TWIST_MASK = 15;

function moved<T>(items: readonly T[], from: number, to: number): T[] {
  return items.toSpliced(from, 1).toSpliced(to, 0, items[from]);
}

/** Where a twist takes each bit, at `twist * 32 + bit`. */
export const TWISTED_BIT = new Uint8Array(16 * 32);
for (let bit = 0; bit < WORD_BITS; bit++) {
  const order = orderAt(bit, MINOR_TILES);
  for (let twist = 0; twist < 16; twist++) TWISTED_BIT[twist * 32 + bit] = rankOf(moved(order, twist >> 2, twist & 3));
}

export function wordCount(tileCount: number): number {
  return factorial(tileCount) / factorial(Math.min(tileCount, MINOR_TILES));
}

/** `places` holds the place of each tile but the first four. */
function wordAt(places: ArrayLike<number>, tileCount: number): number {
  let word = 0;
  for (let tile = 0; tile < tileCount - MINOR_TILES; tile++) {
    let digit = places[tile];
    for (let earlier = 0; earlier < tile; earlier++) if (places[earlier] < places[tile]) digit--;
    word = word * (tileCount - tile) + digit;
  }
  return word;
}

const scratchPlaces = new Uint8Array(32);
const scratchMinors = new Uint8Array(MINOR_TILES);

/** `order` starts with the pattern's tiles, numbered from 0. Returns `word << 5 | bit`. */
export function encodeOrder(order: ArrayLike<number>, tileCount: number): number {
  let minors = 0;
  for (let place = 0; place < tileCount; place++) {
    if (order[place] < MINOR_TILES) scratchMinors[minors++] = order[place];
    else scratchPlaces[order[place] - MINOR_TILES] = place;
  }
  for (; minors < MINOR_TILES; minors++) scratchMinors[minors] = minors;
  return (wordAt(scratchPlaces, tileCount) << 5) | rankOf(scratchMinors);
}

/** The shift for each move of at most `reach` places, at `(from * tileCount + to) * words + word`. */
export function shiftTable(tileCount: number, reach: number): Uint16Array {
  const words = wordCount(tileCount);
  const shifts = new Uint16Array(tileCount * tileCount * words);
  const majors = Math.max(0, tileCount - MINOR_TILES);
  const places: number[] = [];
  let word = 0;
  const shiftOf = (from: number, to: number): number => {
    let minorFrom = from;
    let minorTo = to;
    let isMinor = true;
    for (let tile = 0; tile < majors; tile++) {
      const place = places[tile];
      const closed = place - Number(place > from);
      scratchPlaces[tile] = place === from ? to : closed + Number(closed >= to);
      if (place === from) isMinor = false;
      if (place < from) minorFrom--;
      if (scratchPlaces[tile] < to) minorTo--;
    }
    const twist = isMinor && minorFrom !== minorTo ? minorFrom * 4 + minorTo : 0;
    return (wordAt(scratchPlaces, tileCount) << TWIST_BITS) | twist;
  };
  const visitWords = (): void => {
    if (places.length < majors) {
      for (let place = 0; place < tileCount; place++) {
        if (places.includes(place)) continue;
        places.push(place);
        visitWords();
        places.pop();
      }
      return;
    }
    for (let from = 0; from < tileCount; from++) {
      for (let to = Math.max(0, from - reach); to <= Math.min(tileCount - 1, from + reach); to++) {
        shifts[(from * tileCount + to) * words + word] = shiftOf(from, to);
      }
    }
    word++;
  };
  visitWords();
  return shifts;
}
