import { listed, oneLine, printable } from '../../core/wording.ts';
import type { SubmissionResult } from '../../results/report-schema.ts';
import type { SimilarPair, SimilarWork, SourceText } from '../../results/similar-work.ts';

export interface ShownSource {
  readonly name: string;
  readonly files: readonly SourceText[];
}

/** The class page, as its script gets it. */
export interface ClassData {
  readonly testIds: readonly string[];
  readonly sources: readonly ShownSource[];
  /** `sides` are indices of `sources`. */
  readonly pairs: readonly (Pick<SimilarPair, 'share' | 'matches'> & { readonly sides: readonly number[] })[];
}

/** A pair is left out if one of its two has no row any more. */
export function classData(results: readonly SubmissionResult[], similar: SimilarWork): ClassData {
  const owners = Map.groupBy(results, ({ student }) => student?.submission);
  const present = similar.sources.filter(([key]) => owners.has(key));
  const places = new Map(present.map(([key], index) => [key, index]));
  return {
    testIds: results.find(({ tests }) => tests.length > 0)?.tests.map(({ id }) => oneLine(id)) ?? [],
    sources: present.map(([key, files]) => ({
      name: listed(owners.get(key)?.map(({ name }) => name) ?? [], 3, ' & '),
      files: files.map(({ path, text }) => ({ path: oneLine(path), text: printable(text) })),
    })),
    pairs: similar.pairs
      .map(({ keys, share, matches }) => ({ sides: keys.flatMap((key) => places.get(key) ?? []), share, matches }))
      .filter(({ sides }) => sides.length === 2),
  };
}
