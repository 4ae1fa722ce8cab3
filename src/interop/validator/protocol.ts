import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Reason } from '../../contract/check-answer.ts';

/** Kattis takes any other code for a judge error. */
export const KATTIS_EXIT = { AC: 42, WA: 43, JE: 3 } as const;

export interface Ruling {
  readonly verdict: keyof typeof KATTIS_EXIT;
  readonly reason?: Reason;
  readonly message?: string;
}

export function describeRuling({ verdict, reason, message }: Ruling): string {
  return `${verdict}${reason ? ` (${reason})` : ''}${message ? `: ${message}` : ''}`;
}

/** The team gets only the reason, since the message can give away a secret board or its answer. */
export function writeFeedback(folder: string, ruling: Ruling): void {
  writeFileSync(join(folder, 'judgemessage.txt'), `${describeRuling(ruling)}\n`);
  if (ruling.reason) writeFileSync(join(folder, 'teammessage.txt'), `Wrong answer: ${ruling.reason}\n`);
}
