export function factorial(n: number): number {
  return n < 2 ? 1 : n * factorial(n - 1);
}

function bitCount(bits: number): number {
  const pairs = bits - ((bits >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** A perfect hash: the place of an ordering of 0…n-1 among all of them, in dictionary order. Exact up to n = 18. */
export function rankOf(order: ArrayLike<number>): number {
  let rank = 0;
  let used = 0;
  for (let place = 0; place < order.length; place++) {
    const bit = 1 << order[place];
    rank = rank * (order.length - place) + order[place] - bitCount(used & (bit - 1));
    used |= bit;
  }
  return rank;
}

/** The inverse of `rankOf`. */
export function orderAt(rank: number, length: number): number[] {
  const order = new Array<number>(length).fill(0);
  let rest = rank;
  for (let place = length - 1; place >= 0; place--) {
    const digit = rest % (length - place);
    rest = (rest - digit) / (length - place);
    order[place] = digit;
    for (let later = place + 1; later < length; later++) if (order[later] >= digit) order[later]++;
  }
  return order;
}
