// A gram is a hash of a run of tokens. In it a name stands only for how far back in that run it was last used (Baker's
// parameterised matching). So renaming changes no gram, while code that merely has the same shape gets other grams.

import type { Token } from './tokens.ts';

export const GRAM_LENGTH = 10;

const NEW_NAME = 0;

function mixed(hash: number, value: number): number {
  const product = Math.imul(hash ^ value, 0x9e3779b1);
  return product ^ (product >>> 15);
}

function hashOf(text: string): number {
  let hash = 1;
  for (let index = 0; index < text.length; index++) hash = mixed(hash, text.charCodeAt(index));
  return hash;
}

/** The gram that starts at each token, as far as there is room for one. */
export function gramsOf(tokens: readonly Token[]): Uint32Array {
  const lastUse = new Map<string, number>();
  const values = tokens.map(({ text, isName }, index) => {
    if (!isName) return hashOf(text);
    const distance = index - (lastUse.get(text) ?? index);
    lastUse.set(text, index);
    return distance;
  });
  return new Uint32Array(Math.max(0, tokens.length - GRAM_LENGTH + 1)).map((_, start) => {
    let hash = 1;
    for (let offset = 0; offset < GRAM_LENGTH; offset++) {
      const value = values[start + offset];
      hash = mixed(hash, tokens[start + offset].isName && value > offset ? NEW_NAME : value);
    }
    return hash;
  });
}
