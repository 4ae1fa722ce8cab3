import type { Reason } from '../contract/check-answer.ts';
import type { TestResult, Verdict } from '../results/report-schema.ts';

export const VERDICT_NAMES: Readonly<Record<Verdict, string>> = {
  AC: 'Accepted',
  WA: 'Wrong answer',
  TLE: 'Time limit exceeded',
  MLE: 'Memory limit exceeded',
  OLE: 'Output limit exceeded',
  RE: 'Run-time error',
  CE: 'Compile error',
  JE: 'Judge error',
  SKIP: 'Not run',
};

const REASON_NAMES: Readonly<Record<Reason, string>> = {
  malformed: 'output in the wrong format',
  'illegal-move': 'an illegal move',
  'not-solved': 'the moves miss the goal',
  'not-shortest': 'not a shortest path',
  'wrong-count': 'the wrong number of moves',
  'said-unsolvable': 'a solvable board called unsolvable',
  'said-solvable': 'an unsolvable board not recognised',
  'too-long': 'too many moves',
  'wrong-value': 'a wrong answer to the question',
  'wrong-nodes': 'a count of nodes that does not fit the search',
  'not-smallest': 'not the first path in alphabetical order',
};

export function describeOutcome({ verdict, reason }: Pick<TestResult, 'verdict' | 'reason'>): string {
  return reason ? `${VERDICT_NAMES[verdict]}: ${REASON_NAMES[reason]}` : VERDICT_NAMES[verdict];
}
