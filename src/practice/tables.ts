import { InputError } from '../core/errors.ts';
import { type Board, blankCell, formatSize } from '../puzzle/board.ts';
import { obtainTables } from '../solver/patterns/obtain.ts';
import { MAX_CELLS, tiersFor } from '../solver/patterns/tiers.ts';
import type { SolverOptions } from '../solver/solution.ts';

export { clearTables, listTables } from '../solver/patterns/table-files.ts';

/** Stores the strongest tables for a goal, and the weakest, which load faster for a few boards. */
export async function buildTables(goal: Board, options: SolverOptions): Promise<void> {
  const tiers = tiersFor(goal, blankCell(goal));
  if (tiers.length === 0)
    throw new InputError(`There are no tables for ${formatSize(goal)}. Give a size of up to ${MAX_CELLS} cells.`);
  for (const tier of new Set([tiers[0], tiers[tiers.length - 1]])) await obtainTables(tier, options, true);
}
