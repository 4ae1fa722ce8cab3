import { addressOf, EDGE, edgeBuffer, listEdges, shiftedOrder, zoneOf } from './addressing.ts';
import type { IndexScheme, Pattern } from './index-scheme.ts';
import { encodeOrder } from './orders.ts';
import { lowestCell, placeAmong } from './zones.ts';

/** A filled table, with all that a search needs. It is plain data in shared memory. */
export interface Tables {
  readonly scheme: IndexScheme;
  readonly table: Uint8Array;
  readonly automaton: Int32Array;
}

/** Where one pattern's tiles are. */
export interface Position {
  readonly held: number;
  readonly order: number;
}

const MAX_DISTANCE = 255;
const edges = edgeBuffer();
const scratchOrder = new Uint8Array(32);

/** `homes` holds, for each cell, the goal cell of the tile that is on it. */
export function positionOf({ goalCells, tileCount }: Pattern, homes: Uint8Array, cells: number): Position {
  let held = 0;
  let place = 0;
  for (let cell = 0; cell < cells; cell++) {
    if (((goalCells >> homes[cell]) & 1) === 0) continue;
    held |= 1 << cell;
    scratchOrder[place++] = placeAmong(goalCells, homes[cell]);
  }
  return { held, order: encodeOrder(scratchOrder, tileCount) };
}

/**
 * The table says only whether a move leads up or down, so a distance is found by walking down to the goal. The
 * directions of the moves on the way go into `path`.
 */
export function walkDown(
  { scheme, table }: Tables,
  pattern: Pattern,
  position: Position,
  blank: number,
  path: Uint8Array,
): number {
  const bitAt = (zone: number, order: number): number =>
    (table[addressOf(pattern.index, zone, order)] >> (order & 7)) & 1;
  const goalZone = zoneOf(pattern.index, pattern.goalCells, scheme.partition.blank);
  let zone = zoneOf(pattern.index, position.held, blank);
  let { order } = position;
  let lowBits = 2 * bitAt(zone, order) + colourOf(position.held ^ pattern.goalCells, scheme.partition.columns);
  let distance = 0;
  for (; zone !== goalZone || order !== pattern.goalOrder; distance++) {
    lowBits = (lowBits + 3) & 3;
    const end = listEdges(scheme, pattern.index, zone, edges);
    let edge = 0;
    while (
      edge < end &&
      bitAt(edges[edge + EDGE.zone], shiftedOrder(edges[edge + EDGE.shifts], order)) !== lowBits >> 1
    ) {
      edge += EDGE.size;
    }
    if (edge === end || distance === MAX_DISTANCE)
      throw new Error('A solver table is inconsistent. Run: tilejudge tables clear');
    path[distance] = edges[edge + EDGE.direction];
    zone = edges[edge + EDGE.zone];
    order = shiftedOrder(edges[edge + EDGE.shifts], order);
  }
  return distance;
}

/** Whether an odd number of `cells` are black on a chessboard. */
function colourOf(cells: number, columns: number): number {
  let sum = 0;
  for (let rest = cells; rest !== 0; rest &= rest - 1)
    sum += Math.floor(lowestCell(rest) / columns) + (lowestCell(rest) % columns);
  return sum & 1;
}
