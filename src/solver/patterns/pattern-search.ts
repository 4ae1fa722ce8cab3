import { LETTERS } from '../../puzzle/moves.ts';
import { type Effort, type Homes, NODES_BETWEEN_CHECKS, type Search, type ShouldStop } from '../search.ts';
import { useScheme } from './addressing.ts';
import { CELL_BITS } from './automaton.ts';
import {
  BATCH,
  DISTANCE_BITS,
  ESTIMATES,
  expand,
  LINK,
  nodes,
  STATE,
  slotOffset,
  sortByPromise,
  viewCells,
} from './expansion.ts';
import { positionOf, type Tables, walkDown } from './position.ts';
import type { Views } from './tiers.ts';

const NOT_FOUND = -1;
const STOPPED = -2;
/** The fewest and the most nodes of one depth that are sorted together, and their share of those at that depth. */
const MIN_BEAM = 24;
const MAX_BEAM = 4096;
const BEAM_SHARE = 0.3;
/** An iteration that has run this many times as long as all before it is unlikely to be the last. */
const GREEDY_SHARE = 3;
const GREEDY_NODES = 3000;

const seenHomes = new Uint8Array(1 << CELL_BITS);
const walk = new Uint8Array(256);

/**
 * IDA* on pattern tables. A board's estimate is the sum over the patterns, in the view where that is larger.
 *
 * An iteration must visit the same nodes in any order, unless it is the last. So each starts as a beam search, with
 * the most promising nodes first, and backtracks to the others.
 */
export class PatternSearch implements Search {
  private readonly tables: Tables;
  private readonly views: Views;
  private readonly patternCount: number;
  readonly nodeSize: number;
  readonly automaton: Int32Array;
  readonly table: Uint8Array;
  private effort: Effort = { bound: 0, nodes: 0 };
  private shouldStop: ShouldStop = () => false;
  private uncounted = 0;
  private beam = 0;
  private greedyUntil = 0;

  constructor(tables: Tables, views: Views) {
    this.tables = tables;
    this.views = views;
    this.patternCount = tables.scheme.patterns.length;
    this.nodeSize = slotOffset(0, this.patternCount);
    this.automaton = tables.automaton;
    this.table = tables.table;
  }

  solve(homes: Homes, effort: Effort, shouldStop: ShouldStop): string | undefined {
    useScheme(this.tables.scheme);
    this.effort = effort;
    this.shouldStop = shouldStop;
    const blank = homes.indexOf(this.views[0].indexOf(this.tables.scheme.partition.blank));
    const first = this.startView(0, homes, blank);
    // One pattern of all the tiles is exact, so the first iteration is the walk down that has just been made.
    if (this.patternCount === 1) return this.walkedPath(first);
    const second = this.startView(1, homes, blank);
    nodes[STATE] = (blank << CELL_BITS) | blank;
    nodes.set([first, second], ESTIMATES);
    for (effort.bound = Math.max(effort.bound, first, second); ; effort.bound += 2) {
      this.beam = Math.min(MAX_BEAM, Math.max(MIN_BEAM, Math.round((BEAM_SHARE * effort.nodes) / (effort.bound + 1))));
      this.greedyUntil = effort.nodes * GREEDY_SHARE + GREEDY_NODES;
      const goal = this.descend(0, this.nodeSize, effort.bound);
      this.countNodes();
      if (goal !== NOT_FOUND) return goal === STOPPED ? undefined : pathTo(goal);
    }
  }

  /** Fills in one view of the root, and returns its estimate. */
  private startView(view: number, homes: Homes, blank: number): number {
    const cellOf = this.views[view];
    const { patterns, cells } = this.tables.scheme;
    for (let cell = 0; cell < cells; cell++) {
      viewCells[(view << CELL_BITS) | cell] = cellOf[cell];
      seenHomes[cellOf[cell]] = cellOf[homes[cell]];
    }
    let estimate = 0;
    for (const pattern of patterns) {
      const position = positionOf(pattern, seenHomes, cells);
      const distance = walkDown(this.tables, pattern, position, cellOf[blank], walk);
      const slot = slotOffset(view, pattern.index);
      nodes[slot] = position.held;
      nodes[slot + 1] = (position.order << DISTANCE_BITS) | distance;
      estimate += distance;
    }
    return estimate;
  }

  private walkedPath(length: number): string {
    const [cellOf] = this.views;
    const { columns } = this.tables.scheme.partition;
    // The first view may be a mirror image, which swaps up with down, or left with right.
    const flips = [Number(cellOf[0] >= columns), Number(cellOf[0] % columns > 0)];
    const codes: number[] = [];
    for (let step = 0; step < length; step++) codes.push(LETTERS.charCodeAt(walk[step] ^ flips[walk[step] >> 1]));
    this.effort.nodes += length;
    return String.fromCharCode(...codes);
  }

  private countNodes(): void {
    this.effort.nodes += this.uncounted / this.nodeSize;
    this.uncounted = 0;
  }

  /** Searches below the nodes from `start` to `end`, the top of the stack. Returns the goal's offset if it is found. */
  private descend(start: number, end: number, movesLeft: number): number {
    if (movesLeft === 0) return start;
    const { nodeSize } = this;
    const batchSize = BATCH * nodeSize;
    for (let first = start; first < end;) {
      if (this.uncounted > NODES_BETWEEN_CHECKS * nodeSize) {
        this.countNodes();
        if (this.shouldStop()) return STOPPED;
      }
      const isGreedy = this.effort.nodes + this.uncounted / nodeSize < this.greedyUntil && end < nodes.length / 2;
      const beamSize = (isGreedy ? this.beam : BATCH) * nodeSize;
      const last = Math.min(first + beamSize, end);
      let top = end;
      this.uncounted += last - first;
      for (; first < last; first += batchSize)
        top = expand(this, first, Math.min(first + batchSize, last), movesLeft, top);
      first = last;
      if (top === end) continue;
      if (isGreedy && top - end > beamSize) sortByPromise(end, top, nodeSize, movesLeft - 1);
      const goal = this.descend(end, top, movesLeft - 1);
      if (goal !== NOT_FOUND) return goal;
    }
    return NOT_FOUND;
  }
}

function pathTo(node: number): string {
  const link = nodes[node + LINK];
  return node === 0 ? '' : pathTo(link >> 2) + LETTERS[link & 3];
}
