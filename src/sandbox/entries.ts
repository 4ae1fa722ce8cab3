import { readdirSync } from 'node:fs';

/** Paths are bytes, because a program can create names that are not UTF-8. */
export function entriesOf(folder: Buffer): Buffer[] {
  return readdirSync(folder, 'buffer').map((name) => Buffer.concat([folder, Buffer.from('/'), name]));
}
