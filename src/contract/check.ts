import { plural } from '../core/wording.ts';
import { AnswerReader } from './answer-reader.ts';
import type { Reply } from './call/reply.ts';
import { checkAnswer, type Outcome } from './check-answer.ts';
import { type Contract, readsFreely } from './contract.ts';
import { plainText, readFreely, wrongEstimate } from './free/answer.ts';
import { CHECKERS } from './questions.ts';
import type { SolvedTask } from './reference.ts';

/** The outcome of the case at `caseIndex`: the first that is wrong, or else the first of all. */
export type Check = Outcome & { readonly caseIndex: number };

export function checkOutput(contract: Contract, cases: readonly SolvedTask[], output: string): Check {
  return checkReply(contract, cases, { text: output });
}

export function checkReply(contract: Contract, cases: readonly SolvedTask[], reply: Reply): Check {
  if (reply.text !== undefined && !readsFreely(contract)) return checkExactly(contract, cases, reply.text);
  return { ...checkFreely(contract, cases[0], reply), caseIndex: 0 };
}

function checkFreely(contract: Contract, solved: SolvedTask, reply: Reply): Outcome {
  const { ask = 'path', output } = contract;
  const { text } = reply;
  const outcome =
    ask === 'path' || text === undefined
      ? checkAnswer(contract, solved, readFreely(contract, solved, reply))
      : CHECKERS[ask](plainText(text), solved, contract);
  const labels = output.labels?.manhattan;
  const fault = outcome.verdict === 'AC' && labels && text && wrongEstimate(text, solved, labels);
  return fault ? { ...fault, moves: outcome.moves, answer: outcome.answer } : outcome;
}

function checkExactly(contract: Contract, cases: readonly SolvedTask[], output: string): Check {
  const reader = new AnswerReader(contract, output);
  let extraMoves = 0;
  let first: Outcome | undefined;
  for (const [caseIndex, solved] of cases.entries()) {
    const hadEnded = reader.isAtEnd;
    const outcome = checkAnswer(contract, solved, reader.next(caseIndex, solved.start));
    if (outcome.verdict === 'AC') {
      extraMoves += outcome.extraMoves;
      first ??= outcome;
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
  return { verdict: 'AC', extraMoves, moves: first?.moves, answer: first?.answer, caseIndex: 0 };
}

/** A sentence for any outcome. */
export function describeCheck(check: Check): string | undefined {
  if (check.verdict !== 'AC') return check.message;
  return check.extraMoves > 0 ? `Valid, and ${plural(check.extraMoves, 'move')} longer than the shortest.` : undefined;
}
