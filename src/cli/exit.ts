import type { Verdict } from '../results/report-schema.ts';

export const EXIT = { ok: 0, rejected: 1, badInput: 2, judgeError: 3, interrupted: 130 } as const;

export function exitCodeFor(results: readonly { verdict: Verdict }[]): number {
  if (results.some(({ verdict }) => verdict === 'JE')) return EXIT.judgeError;
  return results.every(({ verdict }) => verdict === 'AC') ? EXIT.ok : EXIT.rejected;
}

/** How long a command has to stop by itself. Boxes clean up after themselves even if it does not. */
const GRACE_MS = 1000;

const interruption = new AbortController();

/** Aborts on Ctrl-C. */
export const interrupted: AbortSignal = interruption.signal;

export function handleInterrupts(): void {
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    // It must stay registered: a library that sees no other listener sends the signal again, which skips all clean-up.
    process.on(name, () => {
      process.exitCode = EXIT.interrupted;
      interruption.abort();
      setTimeout(() => process.exit(EXIT.interrupted), GRACE_MS).unref();
    });
  }
}
