import { sharedArray } from '../platform/shared-memory.ts';
import { blankCell, cellCount, cellsOf, type Size, type Task } from '../puzzle/board.ts';
import type { Effort, Search } from './search.ts';

/** Fields of `control`. */
export const CLAIMED = 0;
export const SOLVED = 1;
export const STOP = 2;

/** Solvable boards of one size, whose goals have the blank on one cell. It is plain data in shared memory. */
export interface Workload {
  readonly size: Size;
  readonly blank: number;
  readonly maxNodes: number;
  /** The Homes of each board, one after another. */
  readonly homes: Uint8Array;
  /** The Effort on each board. */
  readonly bounds: Int32Array;
  readonly nodes: Float64Array;
  readonly isSolved: Uint8Array;
  readonly control: Int32Array;
}

/** The paths that one thread found, and for which boards. */
export interface FoundPaths {
  readonly boards: number[];
  readonly paths: string[];
}

export function createWorkload(tasks: readonly Task[], maxNodes: number): Workload {
  const [{ goal: firstGoal }] = tasks;
  const cells = cellCount(firstGoal);
  const homes = sharedArray(Uint8Array, tasks.length * cells);
  let homeOf: number[] = [];
  tasks.forEach(({ start, goal }, board) => {
    if (board === 0 || goal !== tasks[board - 1].goal) homeOf = cellsOf(goal);
    for (let cell = 0; cell < cells; cell++) homes[board * cells + cell] = homeOf[start.tiles[cell]];
  });
  return {
    size: { rows: firstGoal.rows, columns: firstGoal.columns },
    blank: blankCell(firstGoal),
    maxNodes,
    homes,
    bounds: sharedArray(Int32Array, tasks.length),
    nodes: sharedArray(Float64Array, tasks.length),
    isSolved: sharedArray(Uint8Array, tasks.length),
    control: sharedArray(Int32Array, 3),
  };
}

/** Claims and solves boards until none is left, the time is up, or any thread or the budget says stop. */
export function solveBoards(workload: Workload, search: Search, deadline = Number.POSITIVE_INFINITY): FoundPaths {
  const { homes, bounds, nodes, isSolved, control, maxNodes } = workload;
  const cells = cellCount(workload.size);
  const found: FoundPaths = { boards: [], paths: [] };
  const effort: Effort = { bound: 0, nodes: 0 };
  const hasDeadline = Number.isFinite(deadline);
  const shouldStop = (): boolean => {
    if (effort.nodes > maxNodes) Atomics.store(control, STOP, 1);
    return Atomics.load(control, STOP) === 1 || (hasDeadline && performance.now() > deadline);
  };
  for (
    let board = Atomics.add(control, CLAIMED, 1);
    board < isSolved.length;
    board = Atomics.add(control, CLAIMED, 1)
  ) {
    if (isSolved[board]) continue;
    effort.bound = bounds[board];
    effort.nodes = nodes[board];
    const path = search.solve(homes.subarray(board * cells, (board + 1) * cells), effort, shouldStop);
    bounds[board] = effort.bound;
    nodes[board] = effort.nodes;
    if (path === undefined) break;
    isSolved[board] = 1;
    Atomics.add(control, SOLVED, 1);
    found.boards.push(board);
    found.paths.push(path);
    effort.nodes = 0;
    if (shouldStop()) break;
  }
  return found;
}
