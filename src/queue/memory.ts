// A Redis that has reached its `maxmemory`, and may evict nothing, refuses whatever could add to it.
import type { Redis } from 'ioredis';

/** Redis's code starts the reply. Before version 7, a script's error quotes that reply. */
const OUT_OF_MEMORY = /(^|\s-)OOM /;

export function isOutOfMemory(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  // A transaction fails as a whole, and ioredis attaches the causes.
  const { previousErrors = [] } = error as { previousErrors?: unknown[] };
  return OUT_OF_MEMORY.test(error.message) || previousErrors.some(isOutOfMemory);
}

export function isFull(redis: Redis): Promise<boolean> {
  // This counts as a write, but stores nothing, since the key does not exist.
  return redis.set('tilejudge:probe', '', 'XX').then(() => false, isOutOfMemory);
}

export function describeFull(address: string): string {
  return `Redis at ${address} is out of memory. Raise its maxmemory setting, or delete other data from it.`;
}
