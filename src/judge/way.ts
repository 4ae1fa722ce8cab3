import type { Way } from '../contract/call/schema.ts';
import type { TestResult } from '../results/report-schema.ts';
import { creditOf } from '../results/score.ts';
import type { TrialOutcome } from '../submission/entry/choose.ts';
import { outcomeOf } from './trial.ts';

const WORTHS: Readonly<Record<TrialOutcome, number>> = { right: 2, wrong: 1, 'no-answer': 0, failed: 0, unknown: 0 };

export interface WayFinding {
  /** Undefined for the problem's own way. */
  readonly way: Way | undefined;
  /** Whether any way gave something that could be read as an answer. */
  readonly isAnswered: boolean;
  /** What the problem's own way came to, and then each other that was tried. */
  readonly results: readonly TestResult[];
}

/** The first way of calling that solves an easy board, or else the one that came nearest. */
export async function findWay(
  others: readonly Way[],
  tryOut: (way: Way | undefined) => Promise<TestResult>,
): Promise<WayFinding> {
  const ways = [undefined, ...others];
  const results: TestResult[] = [];
  for (const way of ways) {
    results.push(await tryOut(way));
    if (results.at(-1)?.verdict === 'AC') break;
  }
  const worths = results.map(
    (result) => WORTHS[outcomeOf({ verdict: result.verdict, tests: [result] })] + creditOf(result),
  );
  const best = Math.max(...worths);
  return { way: ways[worths.indexOf(best)], isAnswered: best > 0, results };
}
