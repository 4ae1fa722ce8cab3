import { setImmediate } from 'node:timers/promises';
import type { Task } from '../puzzle/board.ts';
import { ManhattanSearch } from './manhattan-search.ts';
import type { Tables } from './patterns/position.ts';
import { type Tier, tiersFor } from './patterns/tiers.ts';
import { DEFAULT_MAX_NODES, overBudget, type Solution, type SolverOptions } from './solution.ts';
import { CLAIMED, createWorkload, type FoundPaths, SOLVED, STOP, solveBoards, type Workload } from './workload.ts';

/** The first turn, without tables. Most single 3x3 boards end within it, and then no more code is loaded. */
const FIRST_TURN_MS = 8;
/** Threads take longer to start than this much work takes. */
const INLINE_MS = 120;
const REVIEW_MS = 25;
/** Roughly how much faster each tier searches than the one below, and the first than no tables. */
const TIER_GAIN = 5;
const FIRST_GAIN = 50;
const CHEAP_MS = 400;
const EVIDENCE = 3;
const NO_TABLES = -1;

/**
 * Solves boards in turns, on this thread or on all. From the work so far it projects the work left, and moves to
 * stronger tables once they would save more than they cost. A board keeps its bound from turn to turn.
 */
class SearchBatch {
  private readonly tasks: readonly Task[];
  private readonly options: SolverOptions;
  private readonly workload: Workload;
  private readonly paths: string[];
  private level = NO_TABLES;
  private tables: Tables | undefined;
  /** Since the last change of tables. */
  private spentMs = 0;
  private solvedBefore = 0;

  constructor(tasks: readonly Task[], options: SolverOptions) {
    this.tasks = tasks;
    this.options = options;
    this.workload = createWorkload(tasks, options.maxNodes ?? DEFAULT_MAX_NODES);
    this.paths = new Array(tasks.length);
  }

  async run(): Promise<Solution[]> {
    const { size, blank, nodes } = this.workload;
    this.takeTurnHere(FIRST_TURN_MS, (deadline) =>
      solveBoards(this.workload, new ManhattanSearch(size, blank), deadline),
    );
    if (this.unsolved > 0) await this.escalate(tiersFor(size, blank));
    return this.paths.map((moves, board) => ({ moves, nodes: nodes[board] }));
  }

  private get unsolved(): number {
    return this.tasks.length - Atomics.load(this.workload.control, SOLVED);
  }

  private async escalate(tiers: readonly Tier[]): Promise<void> {
    const { costOf, obtainTables, onThreads, solveShare, threadCount } = await import('./patterns/engine.ts');
    const costs = tiers.map(costOf);
    const { workload, options } = this;
    while (this.unsolved > 0) {
      await setImmediate();
      options.signal?.throwIfAborted();
      const level = this.checkBudget(tiers) ?? this.bestLevel(costs, this.spentMs);
      if (level !== this.level) this.useTables(level, await obtainTables(tiers[level], options));
      const { tables } = this;
      if (this.projectedMs(this.spentMs) < INLINE_MS) {
        this.takeTurnHere(Math.max(FIRST_TURN_MS, this.spentMs), (deadline) =>
          solveShare({ workload, tables, deadline }),
        );
        continue;
      }
      this.rewind();
      const started = performance.now();
      const threads = Math.min(threadCount(options), this.unsolved);
      const spentMs = (): number => this.spentMs + (performance.now() - started) * threads;
      const review = setInterval(() => {
        options.onProgress?.({ type: 'solving', done: this.tasks.length - this.unsolved, total: this.tasks.length });
        if (this.bestLevel(costs, spentMs()) !== this.level) Atomics.store(workload.control, STOP, 1);
      }, REVIEW_MS);
      const running = onThreads<FoundPaths>('solveShare', { workload, tables }, { ...options, jobs: threads });
      for (const found of await running.finally(() => clearInterval(review))) this.gather(found);
      this.spentMs = spentMs();
    }
  }

  private takeTurnHere(ms: number, solve: (deadline: number) => FoundPaths): void {
    this.rewind();
    const started = performance.now();
    this.gather(solve(started + ms));
    this.spentMs += performance.now() - started;
  }

  private rewind(): void {
    this.workload.control[CLAIMED] = this.workload.isSolved.indexOf(0);
    this.workload.control[STOP] = 0;
  }

  private gather({ boards, paths }: FoundPaths): void {
    boards.forEach((board, index) => {
      this.paths[board] = paths[index];
    });
  }

  private useTables(level: number, tables: Tables): void {
    const { nodes, isSolved } = this.workload;
    // The budget is for the tables that a board ends on.
    for (let board = 0; board < nodes.length; board++) if (!isSolved[board]) nodes[board] = 0;
    this.level = level;
    this.tables = tables;
    this.spentMs = 0;
    this.solvedBefore = this.tasks.length - this.unsolved;
  }

  /** Throws if a board has used its budget. If that was without tables, returns the level to try instead. */
  private checkBudget(tiers: readonly Tier[]): number | undefined {
    const { nodes, isSolved, maxNodes, bounds } = this.workload;
    const board = nodes.findIndex((count, index) => count > maxNodes && !isSolved[index]);
    if (board < 0) return undefined;
    if (this.level === NO_TABLES && tiers.length > 0) return 0;
    throw overBudget(this.tasks[board].start, maxNodes, bounds[board]);
  }

  private projectedMs(spentMs: number): number {
    const solved = this.tasks.length - this.unsolved - this.solvedBefore;
    return Math.max(spentMs, (spentMs * this.unsolved) / (solved + 1));
  }

  private bestLevel(costs: readonly number[], spentMs: number): number {
    const projected = this.projectedMs(spentMs);
    const strength = (level: number): number => (level === NO_TABLES ? 1 : FIRST_GAIN * TIER_GAIN ** level);
    let best = this.level;
    let bestMs = projected;
    for (let level = this.level + 1; level < costs.length; level++) {
      const totalMs = costs[level] + (projected * strength(this.level)) / strength(level);
      // A few hard boards say little about the rest, so a costly step waits for more evidence.
      if (totalMs >= bestMs || costs[level] > CHEAP_MS + EVIDENCE * spentMs) continue;
      best = level;
      bestMs = totalMs;
    }
    return best;
  }
}

/** The boards must be solvable and of one size, and their goals must have the blank on one cell. */
export function solveByIda(tasks: readonly Task[], options: SolverOptions): Promise<Solution[]> {
  return new SearchBatch(tasks, options).run();
}
