import { createHash } from 'node:crypto';

export function digest(bytes: Uint8Array | string): Buffer {
  return createHash('sha256').update(bytes).digest();
}

/** A name for plain data or for bytes, the same for equal contents. */
export function fingerprint(value: unknown): string {
  return digest(value instanceof Uint8Array ? value : JSON.stringify(value)).toString('hex', 0, 16);
}
