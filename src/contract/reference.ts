import type { Task } from '../puzzle/board.ts';

/** What the judge itself knows of a board. */
export type Reference =
  | { readonly kind: 'unsolvable' }
  /** `moves` is a shortest path. */
  | { readonly kind: 'optimal'; readonly moves: string }
  /** `moves` is a path, and none is shorter than `lowerBound`. */
  | { readonly kind: 'bounded'; readonly moves: string; readonly lowerBound: number };

export type SolvableReference = Exclude<Reference, { kind: 'unsolvable' }>;

export interface SolvedTask extends Task {
  readonly reference: Reference;
  /** How many shortest paths there are, where a contract asks for them all. */
  readonly pathCount?: number;
  /** The fewest and the most nodes that a right search expands, where a contract holds a count to that. */
  readonly expanded?: { readonly least: number; readonly most: number };
}

const UNSOLVABLE: Reference = { kind: 'unsolvable' };

/** From a shortest path, or null for none, as the solver gives it and stored files hold it. */
export function referenceOf(shortest: string | null): Reference {
  return shortest === null ? UNSOLVABLE : { kind: 'optimal', moves: shortest };
}

/** The reference's own path, or null for an unsolvable board. */
export function pathOf({ reference }: SolvedTask): string | null {
  return reference.kind === 'unsolvable' ? null : reference.moves;
}

export function lowerBoundOf(reference: SolvableReference): number {
  return reference.kind === 'optimal' ? reference.moves.length : reference.lowerBound;
}
