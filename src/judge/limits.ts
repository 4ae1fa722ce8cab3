import type { LimitOptions } from '../core/options.ts';
import { MB } from '../platform/files.ts';
import type { Problem } from '../problem/problem.ts';
import type { Limits } from '../sandbox/types.ts';
import type { Language } from '../submission/language-schema.ts';

/** A run goes on this far past its limit, to tell a near miss, which is run again, from a plain one. */
const OVERRUN = 1.5;
export const SCRATCH_MB = 64;

export interface TestLimits {
  /** The limit that verdicts go by. */
  readonly timeMs: number;
  /** Where the sandbox stops a run. */
  readonly box: Limits;
}

export function limitsFor({ limits }: Problem, language: Language, overrides: LimitOptions): TestLimits {
  const own: Problem['limits']['languages'][string] | undefined = limits.languages[language.id];
  const timeMs = 1000 * (overrides.timeLimit ?? own?.timeSeconds ?? limits.timeSeconds * (language.timeFactor ?? 1));
  const memoryMb = (overrides.memoryLimit ?? own?.memoryMb ?? limits.memoryMb) + (language.memoryAllowanceMb ?? 0);
  return {
    timeMs,
    box: {
      cpuMs: timeMs * OVERRUN,
      wallMs: timeMs * 2 + 1000,
      memoryKb: Math.round(memoryMb * 1024),
      outputBytes: Math.round(limits.outputMb * MB),
      diskBytes: SCRATCH_MB * MB,
    },
  };
}
