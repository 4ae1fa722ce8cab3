import { ManhattanSearch } from '../manhattan-search.ts';
import { type FoundPaths, solveBoards, type Workload } from '../workload.ts';
import { PatternSearch } from './pattern-search.ts';
import type { Tables } from './position.ts';
import { viewsFor } from './tiers.ts';

export interface Share {
  readonly workload: Workload;
  readonly tables: Tables | undefined;
  readonly deadline?: number;
}

/** One thread's part of a workload. */
export function solveShare({ workload, tables, deadline }: Share): FoundPaths {
  const { size, blank } = workload;
  const search = tables ? new PatternSearch(tables, viewsFor(size, blank)) : new ManhattanSearch(size, blank);
  return solveBoards(workload, search, deadline);
}
