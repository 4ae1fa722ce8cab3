import { fingerprint } from '../../platform/hash.ts';
import { roundScore } from '../../results/score.ts';
import type { SimilarWork } from '../../results/similar-work.ts';
import type { Row } from '../rows.ts';
import type { SourceFile } from './code.ts';
import { compare } from './compare.ts';
import { teamFinder } from './likenesses.ts';
import { type LocatedGrams, locatedGrams, matchesOf } from './matches.ts';

/** With two for each, a ring of three shows all its pairs, and a large one does not show thousands. */
const PAIRS_EACH = 2;
const MAX_PAIRS = 500;

/** `code` is by the key of the hand-in. */
export function findSimilarWork(
  rows: readonly Row[],
  code: ReadonlyMap<string, readonly SourceFile[]>,
  starter: readonly SourceFile[],
): SimilarWork {
  const teamOf = teamFinder(rows);
  const read = new Map<string, LocatedGrams>();
  const works = [...new Map(rows.map((row) => [row.handin?.key ?? '', teamOf(row)]))].flatMap(([key, team]) => {
    const files = code.get(key) ?? [];
    const id = fingerprint(files.map(({ text, family }) => [text, family]));
    const located = read.get(id) ?? locatedGrams(files);
    read.set(id, located);
    return located.grams.length > 0 ? { ...located, key, team, files, language: files[0].family ?? '' } : [];
  });
  const { closest, ignored } = compare(works, locatedGrams(starter).grams);
  const candidates = closest.flatMap((alike, index) =>
    alike.slice(0, PAIRS_EACH).map(({ other, share }) => ({ ends: [index, other].sort((a, b) => a - b), share })),
  );
  const shown = [...new Map(candidates.map((pair) => [pair.ends.join(), pair])).values()]
    .sort((a, b) => b.share - a.share)
    .slice(0, MAX_PAIRS)
    .map(({ ends: [one, other], share }) => ({ one: works[one], other: works[other], share }));
  return {
    closest: closest.flatMap((alike, index) =>
      alike.length > 0
        ? [
            [
              works[index].key,
              alike.map(({ other, share }) => ({ key: works[other].key, share: roundScore(share) })),
            ] as const,
          ]
        : [],
    ),
    pairs: shown.map(({ one, other, share }) => ({
      keys: [one.key, other.key],
      share: roundScore(share),
      matches: matchesOf(one, other, ignored),
    })),
    sources: [...new Set(shown.flatMap(({ one, other }) => [one, other]))].map(({ key, files }) => [
      key,
      files.map(({ path, text }) => ({ path, text })),
    ]),
  };
}
