import { limitsFor } from '../../judge/limits.ts';
import type { Problem } from '../../problem/problem.ts';
import type { ExportContext } from '../format.ts';
import type { PackedSample } from './submissions.ts';

export interface PackageLimits {
  readonly seconds: number;
  readonly memory: number;
  readonly output: number;
}

/** A package has one limit for all languages, so it gets the widest that an accepted sample has here. */
export function packageLimits(
  problem: Problem,
  samples: readonly PackedSample[],
  { note }: ExportContext,
): PackageLimits {
  const { timeSeconds, memoryMb, outputMb } = problem.limits;
  const accepted = samples
    .filter(({ verdict }) => verdict === 'AC')
    .map(({ language }) => limitsFor(problem, language, {}));
  const seconds = Math.max(timeSeconds, ...accepted.map(({ timeMs }) => timeMs / 1000));
  const memory = Math.ceil(Math.max(memoryMb, ...accepted.map(({ box }) => box.memoryKb / 1024)));
  if (seconds > timeSeconds || memory > Math.ceil(memoryMb)) {
    note(`Every language gets ${seconds} s and ${memory} MB, the widest limits that an accepted sample has here.`);
  }
  return { seconds, memory, output: Math.ceil(outputMb) };
}
