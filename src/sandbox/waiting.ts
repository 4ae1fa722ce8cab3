import type { Execution } from './types.ts';

const BUSY_SHARE = 0.1;
const STARVED_SHARE = 0.5;

/** It met the wall limit after waiting for a processor for long enough that more time may help. */
export function metBusyMachine({ waitedMs, wallMs }: Execution): boolean {
  return waitedMs !== null && waitedMs >= wallMs * BUSY_SHARE;
}

/** It met the wall limit after mostly waiting for a processor, and so was never fairly tried. */
export function wasStarved({ waitedMs, wallMs }: Execution): boolean {
  return waitedMs !== null && waitedMs > wallMs * STARVED_SHARE;
}
