import { JudgeError } from '../../core/errors.ts';
import { causeOf } from '../../platform/files.ts';
import { formatSize } from '../../puzzle/board.ts';
import type { SolverOptions } from '../solution.ts';
import { onThreads } from '../threads.ts';
import { buildAutomaton } from './automaton.ts';
import { growLayer, type LayerProgress, startBuild } from './builder.ts';
import { createIndexScheme, type IndexScheme } from './index-scheme.ts';
import { WORD_BYTES } from './orders.ts';
import type { Tables } from './position.ts';
import { CHECKSUM_BYTES, isStored, readTable, tablePath, writeTable } from './table-files.ts';
import { partitionKey, type Tier } from './tiers.ts';

/** A smaller table is built on the spot, with no threads and no file. */
const SMALL_BUILD_MS = 60;
const LARGE_BUILD_MS = 2000;

const inMemory = new Map<string, Tables>();

/** About how much CPU time it would take to get a tier's tables. */
export function costOf({ partition, loadMs, buildMs }: Tier): number {
  if (inMemory.has(partitionKey(partition))) return 0;
  return isStored(partition) ? loadMs : buildMs;
}

/** From memory, from the cache, or newly built. A cache that cannot be written matters only if `mustStore`. */
export async function obtainTables(tier: Tier, options: SolverOptions, mustStore = false): Promise<Tables> {
  const { partition, buildMs } = tier;
  const known = inMemory.get(partitionKey(partition));
  if (known && !mustStore) return known;
  const scheme = createIndexScheme(partition);
  const bytes = Buffer.from(new SharedArrayBuffer(scheme.tableBytes + CHECKSUM_BYTES));
  const table = new Uint8Array(bytes.buffer, 0, scheme.tableBytes);
  const isSmall = buildMs < SMALL_BUILD_MS;
  const reading = readTable(partition, bytes);
  // A deeper automaton takes longer to make than a short job would gain from it.
  const automaton = buildAutomaton(partition, partition.patterns.length === 1 ? 2 : buildMs < LARGE_BUILD_MS ? 8 : 10);
  if (!(await reading)) {
    table.fill(0);
    await fill(scheme, table, isSmall, options);
    if (mustStore || !isSmall) {
      await writeTable(partition, bytes).catch((error: unknown) => {
        if (mustStore)
          throw new JudgeError(
            `Cannot write ${tablePath(partition)}: ${causeOf(error)}. Free some space, or set TILEJUDGE_CACHE.`,
          );
      });
    }
  }
  const tables = { scheme, table, automaton };
  inMemory.set(scheme.key, tables);
  return tables;
}

async function fill(scheme: IndexScheme, table: Uint8Array, isSmall: boolean, options: SolverOptions): Promise<void> {
  const build = startBuild(scheme, table);
  const total = scheme.tableBytes / WORD_BYTES;
  let done = 0;
  for (let distance = 1; ; distance++) {
    build.claims.fill(0);
    const layer = { build, distance };
    const shares = isSmall ? [growLayer(layer)] : await onThreads<LayerProgress>('growLayer', layer, options);
    if (shares.every(({ grownWords }) => grownWords === 0)) return;
    done += shares.reduce((sum, { filledWords }) => sum + filledWords, 0);
    if (!isSmall) options.onProgress?.({ type: 'tables', size: formatSize(scheme.partition), done, total });
  }
}
