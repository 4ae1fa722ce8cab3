// Writes the CSV files, which an instructor may have edited since the last run.

import { readFile } from 'node:fs/promises';
import type { OptionNamer } from '../../core/errors.ts';
import { fingerprint } from '../../platform/hash.ts';
import type { GradingFolder } from './grading-folder.ts';
import type { GradingRecord } from './record-schema.ts';
import type { Transaction } from './transaction.ts';

/** Sets aside each that is not as it was written, and returns a warning for it. */
export async function saveEditedSheets(
  folder: GradingFolder,
  transaction: Transaction,
  { sheets = {} }: GradingRecord,
  option: OptionNamer,
): Promise<string[]> {
  const warnings: string[] = [];
  for (const [name, written] of Object.entries(sheets)) {
    const content = await readFile(folder.pathOf(name)).catch(() => undefined);
    if (!content?.length || fingerprint(content) === written) continue;
    const copy = `edited/${fingerprint(content).slice(0, 6)}-${name}`;
    await transaction.write(copy, content, true);
    warnings.push(
      `${name} had been edited, and is written anew. Your version is in ${copy}. To make a change last, use adjust ${option('score')}.`,
    );
  }
  return warnings;
}

/** One with no text is removed. Returns what the record must remember of them. */
export async function writeSheets(
  transaction: Transaction,
  texts: ReadonlyMap<string, string | undefined>,
): Promise<GradingRecord['sheets']> {
  const sheets: Record<string, string> = {};
  for (const [name, text] of texts) {
    if (text === undefined) transaction.remove(name);
    else {
      await transaction.write(name, text, true);
      sheets[name] = fingerprint(Buffer.from(text));
    }
  }
  return sheets;
}
