import { randomBytes } from 'node:crypto';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';
import type { RandomGenerator } from 'pure-rand/types/RandomGenerator';
import { digest } from '../platform/hash.ts';

export function freshSeed(): string {
  return randomBytes(4).toString('hex');
}

/** Students see some of their boards, and could find a short seed from them by trial. */
export function secretSeed(): string {
  return randomBytes(16).toString('hex');
}

/** The same draws on every machine. Each `purpose` gets its own, so that one group's boards say nothing of another's. */
export class Random {
  private readonly generator: RandomGenerator;

  constructor(seed: string, ...purpose: (string | number)[]) {
    // Hashed, because similar seeds give related first draws.
    const state = digest(JSON.stringify([seed, ...purpose]));
    this.generator = xoroshiro128plusFromState([0, 4, 8, 12].map((offset) => state.readInt32LE(offset)));
  }

  /** From `low` to `high`, both included. */
  between(low: number, high: number): number {
    return uniformInt(this.generator, low, high);
  }

  pick<T>(items: ArrayLike<T>): T {
    return items[this.between(0, items.length - 1)];
  }

  shuffled<T>(items: readonly T[]): T[] {
    const result = items.slice();
    for (let last = result.length - 1; last > 0; last--) {
      const other = this.between(0, last);
      const item = result[other];
      result[other] = result[last];
      result[last] = item;
    }
    return result;
  }
}
