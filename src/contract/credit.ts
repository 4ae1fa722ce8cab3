// What a rejected answer is still worth. A lapse is found by checking again without the rule that it breaks.

import type { Reply } from './call/reply.ts';
import { type Check, checkReply } from './check.ts';
import type { Contract } from './contract.ts';
import type { SolvedTask } from './reference.ts';

/** Of an answer that is right but for its lapses. */
export interface Worth {
  /** The share of the test's points. */
  readonly credit: number;
  /** What the answer is, once the lapses are forgiven. */
  readonly check: Check;
}

function worthOf(contract: Contract, cases: readonly SolvedTask[], reply: Reply, check: Check): Worth | undefined {
  if (check.verdict === 'AC') return { credit: 1, check };
  const longer = contract.credit?.longer;
  if (!longer || check.verdict !== 'WA' || check.reason !== 'not-shortest') return undefined;
  const again = checkReply(
    { ...contract, rules: { ...contract.rules, shortest: false, smallest: false } },
    cases,
    reply,
  );
  return again.verdict === 'AC' ? { credit: longer, check: again } : undefined;
}

/** Undefined if the answer is worth nothing. `check` is its strict check. */
export function appraise(
  contract: Contract,
  cases: readonly SolvedTask[],
  reply: Reply,
  check: Check,
): Worth | undefined {
  const asGiven = worthOf(contract, cases, reply, check);
  const format = contract.credit?.format;
  // An answer that was read and found wrong gets no second reading, which would be a second guess.
  const wasUnread = check.verdict === 'WA' && (check.reason === 'malformed' || isNothing(reply.text));
  if (asGiven || !format || !wasUnread || cases.length > 1) return asGiven;
  const moved = { ...reply, text: isNothing(reply.text) ? reply.elsewhere : reply.text };
  if (isNothing(moved.text)) return undefined;
  const free = { ...contract.output, reading: 'free' } as const;
  const answer = free.answer === 'count' ? 'count' : 'moves';
  // First with the problem's own labels and notation, and then with any.
  for (const output of [free, { ...free, answer, notation: undefined, labels: undefined }] as const) {
    const lenient = { ...contract, output };
    const again = checkReply(lenient, cases, moved);
    const worth = worthOf(lenient, cases, moved, again);
    if (worth) return { ...worth, credit: worth.credit * format };
    if (again.verdict !== 'WA' || again.reason !== 'malformed') break;
  }
  return undefined;
}

/** A function that returns nothing gives null. */
function isNothing(text: string | undefined): boolean {
  return /^\s*(null)?\s*$/.test(text ?? '');
}
