import { serialize } from 'node:v8';
import type { Invocation } from '../core/invocation.ts';
import type { Isolation } from './levels.ts';
import type { Execution, Job } from './types.ts';

/** A folder that no job may read, though it lies inside one that jobs may. Its path has no links in it. */
export interface Secret {
  readonly path: string;
  readonly mayBeListed: boolean;
}

/** The judge's first message to a box. */
export interface BoxSettings {
  readonly level: Isolation;
  /** A new folder, which the box removes when it ends. */
  readonly home: string;
  /** What every job may read. */
  readonly systemPaths: readonly string[];
  readonly secrets: readonly Secret[];
  /** At the level `none`: run jobs as an unprivileged user. */
  readonly hasSpareUser?: boolean;
  /** Use no Landlock feature newer than this, as an older kernel would. */
  readonly maxLandlockAbi?: number;
}

export interface BoxRequest {
  readonly job: Job;
  readonly invocations: readonly Invocation[];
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
