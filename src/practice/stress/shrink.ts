import { pathOf, type SolvedTask } from '../../contract/reference.ts';
import { boardsAtDepths, twinOf } from '../../problem/boards.ts';
import type { Random } from '../../problem/random.ts';
import type { Board } from '../../puzzle/board.ts';
import { manhattanDistance, manhattanTable } from '../../puzzle/estimates.ts';
import { LETTERS, replay } from '../../puzzle/moves.ts';
import { type Failure, failingIndex, type Input, type Prober } from './prober.ts';

const NEAREST_BOARDS = 2000;
const SAMPLES_PER_DEPTH = 48;
const CHUNK = 64;
/** The boards of a longer input are left as they are. */
const MAX_SHRUNK_CASES = 4;
/** Any solvable board counts as nearer than any unsolvable one. */
const UNSOLVABLE = 10_000;

function distanceOf({ start, goal, reference }: SolvedTask): number {
  if (reference.kind !== 'unsolvable') return reference.moves.length;
  return UNSOLVABLE + manhattanDistance(manhattanTable(goal), start.tiles);
}

function around(centre: Board, count: number): Board[] {
  const found = new Map([[centre.tiles.join(), centre]]);
  for (const board of found.values()) {
    if (found.size >= count) break;
    for (const letter of LETTERS) {
      const next = replay(board, letter).board;
      found.set(next.tiles.join(), found.get(next.tiles.join()) ?? next);
    }
  }
  return [...found.values()];
}

/** Makes a failure smaller, keeping its verdict and reason, until the time is up. */
export class Shrinker {
  failure: Failure;
  private readonly prober: Prober;
  private readonly deadline: number;

  constructor(prober: Prober, failure: Failure, ms: number) {
    this.prober = prober;
    this.failure = failure;
    this.deadline = performance.now() + ms;
  }

  /** Delta debugging: drops ever smaller runs of cases. */
  async dropCases(): Promise<void> {
    const index = failingIndex(this.failure);
    const { input } = this.failure;
    if (input.length === 1) return;
    await this.adoptFirst([[input[index]], input.slice(Math.max(0, index - 1), index + 1), input.slice(0, index + 1)]);
    for (let size = Math.ceil(this.failure.input.length / 2); this.failure.input.length > 1 && size >= 1;) {
      const cases = this.failure.input;
      const shorter = Array.from({ length: Math.ceil(cases.length / size) }, (_, part) =>
        cases.toSpliced(part * size, size),
      );
      if (!(await this.adoptFirst(shorter.filter(({ length }) => length > 0))))
        size = size === 1 ? 0 : Math.ceil(size / 2);
    }
  }

  async moveNearer(random: Random): Promise<void> {
    const { length } = this.failure.input;
    for (let index = length > MAX_SHRUNK_CASES ? -1 : length - 1; index >= 0; index--) {
      // The last cases go first, and share the time with those still to come.
      const share = (part: number): number =>
        performance.now() + ((this.deadline - performance.now()) * part) / (index + 1);
      await this.followPath(index, share(0.2));
      const { goal, reference } = this.failure.input[index];
      const isUnsolvable = reference.kind === 'unsolvable';
      const nearest = around(goal, NEAREST_BOARDS);
      // These are all the boards up to some depth, so the first to fail is the nearest there is.
      if (await this.replaceCase(index, isUnsolvable ? nearest.slice(0, CHUNK) : nearest, share(0.3))) continue;
      if (isUnsolvable) await this.replaceCase(index, nearest.slice(0, 4 * CHUNK).map(twinOf), share(1));
      else await this.sampleDepths(index, random, share(0.8));
      await this.followPath(index, share(1));
    }
  }

  /** A bug is often still there further along the way to the goal, or a few moves off it. */
  private async followPath(index: number, until: number): Promise<void> {
    for (let hasMoved = true; hasMoved;) {
      const { start } = this.failure.input[index];
      const path = pathOf(this.failure.input[index]) ?? '';
      const onPath = [...path].map((_, step) => replay(start, path.slice(0, step + 1)).board);
      hasMoved = await this.replaceCase(index, [...onPath, ...around(start, CHUNK)], until);
    }
  }

  /** Downwards, since the depths just below a failure are the likeliest to hold another. */
  private async sampleDepths(index: number, random: Random, until: number): Promise<void> {
    for (let depth = distanceOf(this.failure.input[index]) - 1; depth > 0 && performance.now() < until; depth--) {
      const { goal } = this.failure.input[index];
      const depths = new Array<number>(SAMPLES_PER_DEPTH).fill(depth);
      const boards = await boardsAtDepths(random, goal, depths, { signal: this.signalUntil(until) }).catch(() => []);
      await this.replaceCase(index, boards, until);
    }
  }

  /** Boards of a large size can take long to find, or be out of the solver's reach. */
  private signalUntil(until: number): AbortSignal {
    const timeout = AbortSignal.timeout(Math.max(0, Math.ceil(until - performance.now())));
    const { signal } = this.prober.options;
    signal?.throwIfAborted();
    return signal ? AbortSignal.any([signal, timeout]) : timeout;
  }

  /** Puts the nearest of `boards` that still fails in place of a case, if it is nearer than that case. */
  private async replaceCase(index: number, boards: readonly Board[], until: number): Promise<boolean> {
    const { input } = this.failure;
    const { goal } = input[index];
    if (performance.now() > until) return false;
    const solved = await this.prober.solve(boards.map((start) => ({ start, goal }))).catch(() => []);
    const nearer = solved
      .map((task) => ({ task, distance: distanceOf(task) }))
      .filter(({ distance }) => distance < distanceOf(input[index]))
      .sort((a, b) => a.distance - b.distance);
    return this.adoptFirst(
      nearer.map(({ task }) => input.with(index, task)),
      until,
    );
  }

  private async adoptFirst(inputs: readonly Input[], until = this.deadline): Promise<boolean> {
    const { verdict, reason } = this.failure.result;
    for (let next = 0, size = 4; next < inputs.length && performance.now() < until; size = Math.min(2 * size, CHUNK)) {
      const { passed, failure } = await this.prober.probe(inputs.slice(next, next + size));
      if (failure?.result.verdict === verdict && failure.result.reason === reason) {
        this.failure = failure;
        return true;
      }
      next += passed.length + (failure ? 1 : 0);
    }
    return false;
  }
}
