import type { Contract } from '../contract/contract.ts';
import type { SolvedTask } from '../contract/reference.ts';
import { remembered } from '../platform/remembered.ts';
import { relabel } from '../puzzle/relabel.ts';
import { distanceTable } from '../solver/distance-table.ts';
import { expansionRange } from '../solver/expansions.ts';
import { pathCounts } from '../solver/path-counts.ts';

/** A class shares its tasks, so each is worked out once. */
const rangesOf = remembered((_task: SolvedTask) => new Map<string, SolvedTask['expanded']>());

/** Adds what a contract needs to know of a task beyond a shortest path. */
export function withFacts({ ask, nodes }: Contract, task: SolvedTask): SolvedTask {
  const isSolvable = task.reference.kind !== 'unsolvable';
  if (ask === 'all-paths') return { ...task, pathCount: isSolvable ? countShortestPaths(task) : 0 };
  if (!nodes || !isSolvable) return task;
  const { search } = nodes;
  const ranges = rangesOf(task);
  const expanded = ranges.get(search) ?? expansionRange(task, search === 'breadth-first' ? undefined : search);
  ranges.set(search, expanded);
  return { ...task, expanded };
}

function countShortestPaths({ start, goal }: SolvedTask): number {
  const table = distanceTable(goal);
  return pathCounts(table).shortest[table.indexOf(relabel(start, goal, table.goal))];
}
