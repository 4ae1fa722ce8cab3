// What the judge and a bundled driver say to each other.
//
// A driver reads a plan on standard input, as lines of fields with tabs between. The first is `plan ID SHOW`. Each step
// is then `KIND TEXT OPERAND…`, where an operand is the index of an earlier step, and each result is `result NAME
// STEP…`. A driver works out a step only when it is needed, and only once. Of a result's steps it takes the first for
// which every name is defined. It appends `RECORD_MARK NAME \n VALUE` to the result file, and stops after a result
// called `solvable` that is false. If no step will do, the record is called `missing`, and holds the name.

export const RESULT_FILE = 'tilejudge-result.txt';
export const RECORD_MARK = '\x1e';
export const MISSING = 'missing';
/** With this argument, a driver drops what the code prints. */
export const QUIET = 'quiet';
/** Stands for a line break inside a field. */
export const LINE_MARK = '\x1f';

export interface Step {
  /**
   * The first five are values, and the last four use a name. A driver gets `tiles` as `1,2,0`, `rows` as `1,2;3,0`, and
   * a `constant` as null, true or false. A method's or a field's first operand is its owner.
   */
  readonly kind: 'tiles' | 'rows' | 'text' | 'number' | 'constant' | 'name' | 'call' | 'method' | 'field';
  /** A name, or a value's template. */
  readonly text: string;
  readonly operands: readonly number[];
}

/** The calls to make for one test, whatever its board is. */
export interface Plan {
  readonly id: string;
  readonly steps: readonly Step[];
  readonly results: readonly { readonly name: string; readonly choices: readonly number[] }[];
  /** The method that turns an object into its tiles, or nothing. */
  readonly show: string;
}

export function usesName({ kind }: Step): boolean {
  return kind === 'name' || kind === 'call' || kind === 'method' || kind === 'field';
}
