/**
 * Where each position of each pattern lies in one table.
 *
 * A pattern has a row for each zone (zones.ts), and a row has a bit for each order (orders.ts). Moving a pattern's
 * tile changes its distance by exactly 1, so one bit is enough: bit 1 of the distance tells up from down.
 */
import { sharedArray, sharedCopy } from '../../platform/shared-memory.ts';
import { cellCount } from '../../puzzle/board.ts';
import { neighbourTable } from '../../puzzle/moves.ts';
import { encodeOrder, shiftTable, WORD_BYTES, wordCount } from './orders.ts';
import { type Partition, partitionKey } from './tiers.ts';
import { listZones, lowestCell, type ZoneLists } from './zones.ts';

/** A set's record is 32 bytes: for each cell which of its zones holds that cell, and in the last word its first zone. */
export const SET_BITS = 5;
export const FIRST_ZONE_WORD = 7;

export interface Pattern {
  readonly index: number;
  readonly tileCount: number;
  readonly words: number;
  /** Offsets into the scheme's arrays, which patterns of one size share. */
  readonly highBase: number;
  readonly shiftBase: number;
  readonly zoneBase: number;
  readonly zoneCount: number;
  /** Where the row of zone 0 would be in the table. */
  readonly rowOrigin: number;
  readonly goalCells: number;
  readonly goalOrder: number;
}

/** Plain data in shared memory, so that every thread uses one copy. */
export interface IndexScheme {
  readonly key: string;
  readonly partition: Partition;
  readonly cells: number;
  readonly patterns: readonly Pattern[];
  readonly tableBytes: number;
  readonly steps: Int8Array;
  readonly highRank: Int32Array;
  readonly sets: Uint8Array;
  readonly heldCells: Int32Array;
  readonly regionCells: Int32Array;
  readonly shifts: Uint16Array;
}

export function createIndexScheme(partition: Partition): IndexScheme {
  const lists: ZoneLists = { highRank: [], firstZone: [], heldCells: [], regionCells: [] };
  const shiftTables: Uint16Array[] = [];
  const patterns: Pattern[] = [];
  let shiftCount = 0;
  let tableBytes = 0;
  const addSize = (tileCount: number): Pick<Pattern, 'highBase' | 'shiftBase' | 'zoneBase' | 'zoneCount'> => {
    const bases = { highBase: lists.highRank.length, shiftBase: shiftCount, zoneBase: lists.heldCells.length };
    listZones(partition, tileCount, lists);
    shiftTables.push(shiftTable(tileCount, partition.columns - 1));
    shiftCount += shiftTables[shiftTables.length - 1].length;
    return { ...bases, zoneCount: lists.heldCells.length - bases.zoneBase };
  };
  for (const tiles of partition.patterns) {
    const tileCount = tiles.length;
    const words = wordCount(tileCount);
    const { highBase, shiftBase, zoneBase, zoneCount } =
      patterns.find((known) => known.tileCount === tileCount) ?? addSize(tileCount);
    const rowOrigin = tableBytes - zoneBase * words * WORD_BYTES;
    const goalCells = tiles.reduce((mask, cell) => mask | (1 << cell), 0);
    const goalOrder = encodeOrder([...tiles.keys()], tileCount);
    patterns.push({
      index: patterns.length,
      tileCount,
      words,
      highBase,
      shiftBase,
      zoneBase,
      zoneCount,
      rowOrigin,
      goalCells,
      goalOrder,
    });
    tableBytes += zoneCount * words * WORD_BYTES;
  }
  const shifts = sharedArray(Uint16Array, shiftCount);
  shiftTables.reduce((offset, table) => {
    shifts.set(table, offset);
    return offset + table.length;
  }, 0);
  return {
    key: partitionKey(partition),
    partition,
    cells: cellCount(partition),
    patterns,
    tableBytes,
    steps: neighbourTable(partition),
    highRank: sharedCopy(Int32Array, lists.highRank),
    sets: setRecords(lists),
    heldCells: sharedCopy(Int32Array, lists.heldCells),
    regionCells: sharedCopy(Int32Array, lists.regionCells),
    shifts,
  };
}

function setRecords({ firstZone, regionCells }: ZoneLists): Uint8Array {
  const bytes = sharedArray(Uint8Array, firstZone.length << SET_BITS);
  const words = new Int32Array(bytes.buffer);
  for (let set = 0; set < firstZone.length; set++) {
    words[(set << (SET_BITS - 2)) | FIRST_ZONE_WORD] = firstZone[set];
    const end = set + 1 < firstZone.length ? firstZone[set + 1] : regionCells.length;
    for (let zone = firstZone[set] + 1; zone < end; zone++) {
      for (let rest = regionCells[zone]; rest !== 0; rest &= rest - 1)
        bytes[(set << SET_BITS) | lowestCell(rest)] = zone - firstZone[set];
    }
  }
  return bytes;
}
