import type { Contract } from '../../contract/contract.ts';
import type { Board } from '../../puzzle/board.ts';

/** It lies beside the validator in a package. */
export const SETTINGS_FILE = 'settings.json';

/** All that the exported validators know of the problem. */
export interface Settings extends Contract {
  readonly goal: Board;
  /** The sizes that boards may have, such as `3x3`. */
  readonly sizes: readonly string[];
  readonly maxBoards: number;
}
