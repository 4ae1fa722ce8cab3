/** The first and the last line of a passage, counted from 0 through all the files of its submission. */
export type Lines = readonly [number, number];

export interface SourceText {
  readonly path: string;
  readonly text: string;
}

/** Submissions go by the keys that their files are kept under. */
export interface SimilarPair {
  readonly keys: readonly [string, string];
  readonly share: number;
  readonly matches: readonly (readonly [Lines, Lines])[];
}

/** What comparing a class's sources found. It is for the staff alone. */
export interface SimilarWork {
  /** For each submission that has any, the most alike first. */
  readonly closest: readonly (readonly [string, readonly { readonly key: string; readonly share: number }[]])[];
  /** Those to show side by side, the most alike first. */
  readonly pairs: readonly SimilarPair[];
  readonly sources: readonly (readonly [string, readonly SourceText[]])[];
}

export const NO_SIMILAR_WORK: SimilarWork = { closest: [], pairs: [], sources: [] };
