/** How a statement's format writes the parts that are more than plain words. Each takes text, which stays text. */
export interface Markup {
  readonly heading: (text: string) => string;
  /** Its sentences are already marked up. */
  readonly paragraph: (sentences: string) => string;
  readonly code: (text: string) => string;
  /** A size such as `3x3`. */
  readonly size: (size: string) => string;
  /** Lines that keep their spacing, within a paragraph. */
  readonly block: (text: string) => string;
}
