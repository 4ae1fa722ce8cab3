import { type Answer, AnswerReader } from '../../contract/answer-reader.ts';
import { checkAnswer } from '../../contract/check-answer.ts';
import type { Contract } from '../../contract/contract.ts';
import { referenceOf, type SolvedTask } from '../../contract/reference.ts';
import { InputError } from '../../core/errors.ts';
import type { Task } from '../../puzzle/board.ts';
import { LETTERS } from '../../puzzle/moves.ts';
import { isSolvable } from '../../puzzle/parity.ts';

/** Takes the shortest paths from an answer file in place of a solver. All but their shortness is checked. */
export function readReference(contract: Contract, tasks: readonly Task[], text: string, source: string): SolvedTask[] {
  const reader = new AnswerReader(contract, text);
  const anyOrder = { ...contract, rules: { ...contract.rules, smallest: false } };
  const faulty = (message: string): InputError =>
    new InputError(`${source} is no right answer to its input. Export the problem again. ${message}`);
  const cases = tasks.map((task, index) => {
    const answer = reader.next(index, task.start);
    // A count names no path, and there the checker looks only at the length.
    const standIn = isSolvable(task) ? LETTERS[0].repeat(lengthOf(answer)) : null;
    const outcome = checkAnswer(anyOrder, { ...task, reference: referenceOf(standIn) }, answer);
    if (outcome.verdict !== 'AC')
      throw faulty(`Board ${index + 1}: ${outcome.verdict === 'WA' ? outcome.reason : outcome.message}`);
    return { ...task, reference: referenceOf(outcome.moves ?? standIn) };
  });
  const surplus = reader.finish();
  if (surplus) throw faulty(surplus.message);
  return cases;
}

function lengthOf(answer: Answer): number {
  return answer.kind === 'solvable' ? (answer.count ?? answer.moves?.length ?? 0) : 0;
}
