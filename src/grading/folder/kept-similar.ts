// What comparing the sources found, kept so that `adjust` need not compare them again.

import { fingerprint } from '../../platform/hash.ts';
import { NO_SIMILAR_WORK, type SimilarWork } from '../../results/similar-work.ts';
import type { GradingFolder } from './grading-folder.ts';
import type { Transaction } from './transaction.ts';

const SIMILAR_FILE = 'similar.json';

export function keepSimilarWork(transaction: Transaction, work: SimilarWork): Promise<void> {
  return transaction.write(SIMILAR_FILE, JSON.stringify({ checksum: fingerprint(work), work }));
}

export function readSimilarWork(folder: GradingFolder): SimilarWork {
  const { checksum, work } = folder.read<{ checksum?: string; work?: SimilarWork }>(SIMILAR_FILE) ?? {};
  if (work && checksum === fingerprint(work)) return work;
  if (folder.has(SIMILAR_FILE))
    folder.repairs.add(`${SIMILAR_FILE} is damaged, so no similar work is shown. Run grade again.`);
  return NO_SIMILAR_WORK;
}
