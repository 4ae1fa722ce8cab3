import type { OptionNamer } from '../core/errors.ts';
import type { EXPORT_FORMATS } from '../core/options.ts';
import type { FileEntry } from '../platform/files.ts';
import type { TestSet } from '../problem/test-set.ts';

export interface ExportContext {
  /** The name of the folder, or of the zip without its extension. */
  readonly packageName: string;
  readonly nameOption: OptionNamer;
  /** Tells the user of something that the package leaves out or changes. */
  readonly note: (message: string) => void;
}

export type ExportFormat = (testSet: TestSet, context: ExportContext) => FileEntry[] | Promise<FileEntry[]>;

export type FormatName = (typeof EXPORT_FORMATS)[number];
