import type { Plan } from '../core/plan.ts';
import type { FileEntry } from '../platform/files.ts';

/** What a problem adds to each submission in one language. */
export interface Supplement {
  readonly files: readonly FileEntry[];
  /** Which of the files starts the program, for submissions that match `driverFor`. */
  readonly driver?: string;
  readonly driverFor?: string;
  /** The one command to build with. */
  readonly build?: readonly string[];
  /** What code whose function is called may take for granted. */
  readonly prelude?: string;
}

/** All that a problem says of how its submissions are put together. */
export interface Provisions {
  /** By language. */
  readonly supplements?: Readonly<Record<string, Supplement>>;
  /** What a bundled driver must be able to call, the main call first. */
  readonly plans?: readonly Plan[];
  /** A submission that defines none of that is a program by itself. */
  readonly orProgram?: boolean;
  /** No import is added or dropped, since the program is a test of its imports. */
  readonly keepsImports?: boolean;
  /** Standard input stands for a person who answers prompts. */
  readonly isTyped?: boolean;
}
