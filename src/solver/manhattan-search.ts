import { cellCount, cellDistance, type Size } from '../puzzle/board.ts';
import { LETTERS, neighbourTable, OFF_BOARD } from '../puzzle/moves.ts';
import { type Effort, type Homes, NODES_BETWEEN_CHECKS, type Search, type ShouldStop } from './search.ts';

/** IDA* with the Manhattan distance. It needs no tables, so it takes the easy boards, and those too large for any. */
export class ManhattanSearch implements Search {
  private readonly cells: number;
  private readonly blankHome: number;
  private readonly steps: Int8Array;
  /** At `home * cells + cell`. */
  private readonly distances: Uint8Array;
  private readonly homes: Homes;
  private effort: Effort = { bound: 0, nodes: 0 };
  private shouldStop: ShouldStop = () => false;
  private untilCheck = NODES_BETWEEN_CHECKS;
  private isStopped = false;
  private path = '';

  constructor(size: Size, blankHome: number) {
    const cells = cellCount(size);
    this.cells = cells;
    this.blankHome = blankHome;
    this.steps = neighbourTable(size);
    this.distances = Uint8Array.from({ length: cells * cells }, (_, index) =>
      cellDistance(size, Math.floor(index / cells), index % cells),
    );
    this.homes = new Uint8Array(cells);
  }

  solve(homes: Homes, effort: Effort, shouldStop: ShouldStop): string | undefined {
    this.homes.set(homes);
    this.effort = effort;
    this.shouldStop = shouldStop;
    this.isStopped = false;
    this.path = '';
    const distance = homes.reduce(
      (sum, home, cell) => sum + (home === this.blankHome ? 0 : this.distances[home * this.cells + cell]),
      0,
    );
    effort.bound = Math.max(effort.bound, distance);
    while (!this.descend(homes.indexOf(this.blankHome), OFF_BOARD, distance, effort.bound)) effort.bound += 2;
    this.countNodes();
    return this.isStopped ? undefined : this.path;
  }

  private countNodes(): void {
    this.effort.nodes += NODES_BETWEEN_CHECKS - this.untilCheck;
    this.untilCheck = NODES_BETWEEN_CHECKS;
  }

  /** True once the search is over, by finding the goal or by being stopped. */
  private descend(blank: number, previous: number, distance: number, movesLeft: number): boolean {
    if (distance === 0) return true;
    if (--this.untilCheck === 0) {
      this.countNodes();
      this.isStopped = this.shouldStop();
      if (this.isStopped) return true;
    }
    const { homes, distances, cells } = this;
    for (let direction = 0; direction < 4; direction++) {
      const next = this.steps[blank * 4 + direction];
      if (next === OFF_BOARD || next === previous) continue;
      const home = homes[next];
      const after = distance + distances[home * cells + blank] - distances[home * cells + next];
      if (after >= movesLeft) continue;
      homes[blank] = home;
      if (this.descend(next, blank, after, movesLeft - 1)) {
        this.path = LETTERS[direction] + this.path;
        return true;
      }
      homes[next] = home;
    }
    return false;
  }
}
