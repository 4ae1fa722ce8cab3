import { existsSync } from 'node:fs';
import { open, readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { MB, writeWhole } from '../../platform/files.ts';
import { fingerprint } from '../../platform/hash.ts';
import { cacheRoot } from '../../platform/paths.ts';
import { formatSize, type Size } from '../../puzzle/board.ts';
import { type Partition, partitionKey } from './tiers.ts';

/** Raise this whenever the place or the meaning of an entry changes. */
const SCHEME_VERSION = 1;
/** A file is the table and then a checksum of its name and content, so a renamed file is caught too. */
export const CHECKSUM_BYTES = 4;
const READ_BYTES = 8 * MB;

function folder(): string {
  return join(cacheRoot(), 'tables');
}

function nameOf(partition: Partition): string {
  const shape = partition.patterns.map((pattern) => pattern.length).join('-');
  return `${formatSize(partition)}_${shape}_${fingerprint([SCHEME_VERSION, partitionKey(partition)]).slice(0, 12)}.table`;
}

export function tablePath(partition: Partition): string {
  return join(folder(), nameOf(partition));
}

export function isStored(partition: Partition): boolean {
  return existsSync(tablePath(partition));
}

/** Reads a table and its checksum into `bytes`. False if the file is missing, cut short or changed. */
export async function readTable(partition: Partition, bytes: Buffer): Promise<boolean> {
  const file = await open(tablePath(partition)).catch(() => undefined);
  if (!file) return false;
  try {
    if ((await file.stat()).size !== bytes.length) return false;
    const end = bytes.length - CHECKSUM_BYTES;
    // All parts are asked for at once, and each is summed as it arrives.
    const parts = Array.from({ length: Math.ceil(bytes.length / READ_BYTES) }, (_, index) => {
      const start = index * READ_BYTES;
      return {
        start,
        read: file.read(bytes, start, Math.min(READ_BYTES, bytes.length - start), start).catch(() => undefined),
      };
    });
    let checksum = crc32(nameOf(partition));
    for (const { start, read } of parts) {
      await read;
      if (start < end) checksum = crc32(bytes.subarray(start, Math.min(start + READ_BYTES, end)), checksum);
    }
    return checksum === bytes.readUInt32LE(end);
  } finally {
    await file.close();
  }
}

/** The checksum makes a torn write harmless, so there is no need to wait for the disk. */
export function writeTable(partition: Partition, bytes: Buffer): Promise<void> {
  const end = bytes.length - CHECKSUM_BYTES;
  bytes.writeUInt32LE(crc32(bytes.subarray(0, end), crc32(nameOf(partition))), end);
  return writeWhole(tablePath(partition), bytes, false);
}

export interface StoredTable {
  readonly size: string;
  /** How many tiles each pattern has. */
  readonly patterns: string;
  readonly bytes: number;
  readonly path: string;
}

/** With those that a killed process left half written. */
export async function listTables(size?: Size): Promise<StoredTable[]> {
  const names = await readdir(folder()).catch(() => []);
  const tables = names.sort().flatMap((name) => {
    const [, shape, patterns] = /^(\d+x\d+)_([\d-]+)_\w+\.table/.exec(name) ?? [];
    return shape && (!size || shape === formatSize(size))
      ? [{ size: shape, patterns, path: join(folder(), name) }]
      : [];
  });
  return Promise.all(tables.map(async (table) => ({ ...table, bytes: (await stat(table.path)).size })));
}

export async function clearTables(size?: Size): Promise<StoredTable[]> {
  const tables = await listTables(size);
  await Promise.all(tables.map(({ path }) => rm(path, { force: true })));
  return tables;
}
