import { ISOLATION_LEVELS } from '../core/options.ts';

export type Isolation = (typeof ISOLATION_LEVELS)[number];

/** What a level's back end can do, and what it needs. Other code asks this, and never compares levels' names. */
export interface Abilities {
  /** A program reaches only the files that its job names, and is measured by a tracer. This needs Linux. */
  readonly confines: boolean;
  /** It has its own processes, mounts and network. */
  readonly hasNamespaces: boolean;
}

export const ABILITIES: Readonly<Record<Isolation, Abilities>> = {
  namespaces: { confines: true, hasNamespaces: true },
  landlock: { confines: true, hasNamespaces: false },
  none: { confines: false, hasNamespaces: false },
};

export function weakestOf(levels: readonly (Isolation | undefined)[]): Isolation | undefined {
  return ISOLATION_LEVELS.findLast((level) => levels.includes(level));
}
