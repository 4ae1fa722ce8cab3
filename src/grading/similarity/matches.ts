import type { Lines, SimilarPair } from '../../results/similar-work.ts';
import type { SourceFile } from './code.ts';
import { GRAM_LENGTH, gramsOf } from './grams.ts';
import { tokensOf } from './tokens.ts';

/** A submission's grams, with the lines on which each starts and ends. */
export interface LocatedGrams {
  readonly grams: Uint32Array;
  readonly firstLines: Uint32Array;
  readonly lastLines: Uint32Array;
}

/** A gram that is in more places than this is a table's, and any of them will do. */
const MAX_PLACES_TRIED = 10;

export function locatedGrams(files: readonly SourceFile[]): LocatedGrams {
  const [grams, firstLines, lastLines]: number[][] = [[], [], []];
  let linesBefore = 0;
  for (const { text, family } of files) {
    const tokens = tokensOf(text, family);
    gramsOf(tokens).forEach((gram, start) => {
      grams.push(gram);
      firstLines.push(linesBefore + tokens[start].line);
      lastLines.push(linesBefore + tokens[start + GRAM_LENGTH - 1].line);
    });
    linesBefore += text.split('\n').length;
  }
  return {
    grams: new Uint32Array(grams),
    firstLines: new Uint32Array(firstLines),
    lastLines: new Uint32Array(lastLines),
  };
}

function linesOf({ firstLines, lastLines }: LocatedGrams, start: number, length: number): Lines {
  return [firstLines[start], lastLines[start + length - 1]];
}

/** Goes through `one`, and pairs each passage with the longest that matches it in `other`. */
export function matchesOf(
  one: LocatedGrams,
  other: LocatedGrams,
  ignored: ReadonlySet<number>,
): SimilarPair['matches'] {
  const places = Map.groupBy(other.grams.keys(), (place) => other.grams[place]);
  const matches: [Lines, Lines][] = [];
  const lengthFrom = (start: number, place: number): number => {
    let length = 0;
    const isMatch = (gram: number | undefined): boolean =>
      gram !== undefined && gram === other.grams[place + length] && !ignored.has(gram);
    while (isMatch(one.grams[start + length])) length++;
    return length;
  };
  for (let start = 0; start < one.grams.length; start++) {
    const candidates = places.get(one.grams[start])?.slice(0, MAX_PLACES_TRIED) ?? [];
    const lengths = candidates.map((place) => lengthFrom(start, place));
    const length = Math.max(0, ...lengths);
    if (length === 0) continue;
    matches.push([linesOf(one, start, length), linesOf(other, candidates[lengths.indexOf(length)], length)]);
    start += length - 1;
  }
  // Passages overlap by most of a gram, so a short one may add no line to the next.
  return matches.filter(([[first]], index) => first !== matches[index + 1]?.[0][0]);
}
