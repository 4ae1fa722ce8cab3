import type { EntryOptions } from '../core/options.ts';
import type { FileEntry } from '../platform/files.ts';

/** A student's files, and what the user has said of how they start. It is plain data. */
export interface Submission extends EntryOptions {
  /** What messages call it. */
  readonly name: string;
  readonly files: readonly FileEntry[];
  /** The paths of the links that were left out. */
  readonly links?: readonly string[];
}
