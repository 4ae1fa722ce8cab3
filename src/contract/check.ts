import { plural } from '../core/wording.ts';
import { AnswerReader } from './answer-reader.ts';
import { checkAnswer, type Outcome } from './check-answer.ts';
import type { Contract } from './contract.ts';
import type { SolvedTask } from './reference.ts';

/** The outcome of the case at `caseIndex`: the first that is wrong, or else the first of all. */
export type Check = Outcome & { readonly caseIndex: number };

export function checkOutput(contract: Contract, cases: readonly SolvedTask[], output: string): Check {
  const reader = new AnswerReader(contract, output);
  let extraMoves = 0;
  let firstMoves: string | undefined;
  for (const [caseIndex, solved] of cases.entries()) {
    const hadEnded = reader.isAtEnd;
    const outcome = checkAnswer(contract, solved, reader.next(caseIndex, solved.start));
    if (outcome.verdict === 'AC') {
      extraMoves += outcome.extraMoves;
      if (caseIndex === 0) firstMoves = outcome.moves;
    } else if (cases.length === 1) {
      return { ...outcome, caseIndex };
    } else if (hadEnded && output.split('\n', reader.line + 1).length <= reader.line) {
      const message = `The output ends after ${plural(caseIndex, 'answer')}, but the input has ${cases.length} boards.`;
      return { verdict: 'WA', reason: 'malformed', message, caseIndex };
    } else {
      return { ...outcome, message: `Board ${caseIndex + 1} of ${cases.length}: ${outcome.message}`, caseIndex };
    }
  }
  const surplus = reader.finish();
  if (surplus) return { verdict: 'WA', reason: 'malformed', message: surplus.message, caseIndex: cases.length - 1 };
  return { verdict: 'AC', extraMoves, moves: firstMoves, caseIndex: 0 };
}

/** A sentence for any outcome. */
export function describeCheck(check: Check): string | undefined {
  if (check.verdict !== 'AC') return check.message;
  return check.extraMoves > 0 ? `Valid, and ${plural(check.extraMoves, 'move')} longer than the shortest.` : undefined;
}
