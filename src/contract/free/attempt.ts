/** Something in a text that may be meant as the path. */
export interface Attempt {
  /** In udlr, as far as they can be put so. */
  readonly moves: string;
  /** Says what comes after them that is no move. */
  readonly fault?: string;
  /** Where it starts in the text. */
  readonly from: number;
  readonly isInProse?: boolean;
}
