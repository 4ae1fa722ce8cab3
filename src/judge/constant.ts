import { remembered } from '../platform/remembered.ts';
import type { Problem } from '../problem/problem.ts';
import type { Test } from '../problem/test-set.ts';
import { sameTiles } from '../puzzle/board.ts';
import type { TestResult } from '../results/report-schema.ts';
import { creditOf } from '../results/score.ts';

function answerOf({ evidence }: TestResult): string | undefined {
  return evidence?.answer ?? evidence?.moves;
}

const questionOf = remembered(({ call, ask }: Problem): string => JSON.stringify([call, ask]));

/**
 * Cuts the credit of an answer that was right by luck: one that the program gave to every board of one call and
 * question, and so got others wrong. Telling the solved board apart is too little to count as an exception.
 */
export function withoutLuck(
  tests: readonly Test[],
  results: readonly TestResult[],
  contractOf: (group: string) => Problem,
): TestResult[] {
  const judged = [...results];
  const answered = [...results.keys()].filter((index) => answerOf(results[index]) !== undefined);
  for (const indexes of Map.groupBy(answered, (index) => questionOf(contractOf(tests[index].group))).values()) {
    const { ask } = contractOf(tests[indexes[0]].group);
    const isTelling = (index: number): boolean =>
      ask === 'solved' || !tests[index].cases.every(({ start, goal }) => sameTiles(start, goal));
    const telling = indexes.filter(isTelling).map((index) => results[index]);
    const answers = new Set(telling.map(answerOf));
    if (answers.size !== 1 || telling.every((result) => creditOf(result) > 0)) continue;
    for (const index of indexes.filter((each) => answers.has(answerOf(results[each])) && creditOf(results[each]) > 0)) {
      const { constant = 1 } = contractOf(tests[index].group).credit ?? {};
      if (constant < 1) judged[index] = { ...results[index], credit: creditOf(results[index]) * constant };
    }
  }
  return judged;
}
