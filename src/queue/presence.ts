import type { Redis } from 'ioredis';
import { VERSION } from '../core/version.ts';
import type { Isolation } from '../sandbox/levels.ts';

const WORKERS = 'tilejudge:workers';
export const HEARTBEAT_MS = 1000;
const LIFETIME_MS = 8000;

/** What a worker says of itself. Every version must be able to read `name` and `version`. */
export interface Presence {
  readonly id: string;
  readonly name: string;
  readonly version: string;
  readonly jobs: number;
  readonly isolation: Isolation;
  /** The identity of its toolchain for each language that works. */
  readonly toolchains: Readonly<Record<string, string>>;
}

const keyOf = (id: string): string => `tilejudge:worker:${id}`;

export async function announce(redis: Redis, presence: Presence): Promise<void> {
  await redis
    .multi()
    .set(keyOf(presence.id), JSON.stringify(presence), 'PX', LIFETIME_MS)
    .sadd(WORKERS, presence.id)
    .exec();
}

export async function withdraw(redis: Redis, { id }: Presence): Promise<void> {
  // A full Redis refuses any transaction, even one that only deletes.
  await Promise.all([redis.del(keyOf(id)), redis.srem(WORKERS, id)]);
}

export async function livingWorkers(redis: Redis): Promise<Presence[]> {
  const ids = await redis.smembers(WORKERS);
  const entries = ids.length > 0 ? await redis.mget(ids.map(keyOf)) : [];
  const dead = ids.filter((_, index) => entries[index] === null);
  if (dead.length > 0) await redis.srem(WORKERS, dead);
  return entries.flatMap((entry) => (entry === null ? [] : JSON.parse(entry)));
}

export function isOurVersion({ version }: Presence): boolean {
  return version === VERSION;
}

export function describeStranger({ name, version }: Presence): string {
  return `Worker ${name} runs tilejudge ${version}, not ${VERSION}, and so takes no jobs. Install the same version there.`;
}
