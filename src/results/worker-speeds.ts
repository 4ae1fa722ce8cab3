import type { SubmissionResult } from './report-schema.ts';

/** The margin that a near miss gets when it is run again. A larger gap can decide a verdict. */
const UNFAIR_RATIO = 1.5;

/** Says so if the workers differed enough in speed to make a time limit unfair. */
export function speedWarnings(results: readonly SubmissionResult[]): string[] {
  const workers = results.flatMap(({ worker }) => worker ?? []).sort((a, b) => a.speedMs - b.speedMs);
  const [fastest, slowest] = [workers.at(0), workers.at(-1)];
  if (!fastest || !slowest || slowest.speedMs < fastest.speedMs * UNFAIR_RATIO) return [];
  const isSlow = ({ worker }: SubmissionResult): boolean => (worker?.speedMs ?? 0) >= fastest.speedMs * UNFAIR_RATIO;
  const affected = results
    .filter((result) => isSlow(result) && result.tests.some(({ verdict }) => verdict === 'TLE'))
    .map(({ name }) => name);
  const effect =
    affected.length > 0
      ? `These had a TLE on a slow worker: ${affected.join(', ')}.`
      : 'No TLE came from a slow worker.';
  return [
    `Worker ${slowest.name} is ${(slowest.speedMs / fastest.speedMs).toFixed(1)} times as slow as ${fastest.name}, so the time limit was not the same for all. ${effect}`,
  ];
}
