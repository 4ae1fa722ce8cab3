import { serialize } from 'node:v8';
import type { Execution, Isolation, Job } from './types.ts';

/** The judge's first message to a box. */
export interface BoxSettings {
  readonly level: Exclude<Isolation, 'none'>;
  /** An empty folder, which the box removes when it ends. */
  readonly home: string;
  /** What every job may read. */
  readonly systemPaths: readonly string[];
  /** Use no Landlock feature newer than this, as an older kernel would. */
  readonly maxLandlockAbi?: number;
}

export interface BoxRequest {
  readonly job: Job;
  readonly inputs: readonly string[];
}

export type BoxReply = { readonly executions: Execution[] } | { readonly failure: string };

export const HEADER_BYTES = 4;

/** A message is its length, then its structured clone. */
export function frame(message: BoxSettings | BoxRequest | BoxReply): Buffer {
  const body = serialize(message);
  const header = Buffer.allocUnsafe(HEADER_BYTES);
  header.writeUInt32LE(body.length);
  return Buffer.concat([header, body]);
}
