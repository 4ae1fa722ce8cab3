import type { FileEntry } from '../../platform/files.ts';
import type { TestSet } from '../../problem/test-set.ts';

export interface ExportContext {
  /** The name of the folder, or of the zip without its extension. */
  readonly packageName: string;
  /** Tells the user of something that the package leaves out or changes. */
  readonly note: (message: string) => void;
}

export type ExportFormat = (testSet: TestSet, context: ExportContext) => FileEntry[] | Promise<FileEntry[]>;

/** Apart from the table of formats, so that the command line can list them without loading them. */
export const FORMAT_NAMES = ['plain', 'oj', 'kattis', 'kattis-legacy', 'kattis-2025-09', 'gradescope'] as const;
export type FormatName = (typeof FORMAT_NAMES)[number];
