// What a report keeps of a test, so that a person can see what happened.
import { describeCall } from '../contract/call/invocation.ts';
import type { Reply } from '../contract/call/reply.ts';
import { type Contract, readsFreely } from '../contract/contract.ts';
import { pathOf } from '../contract/reference.ts';
import { clip } from '../core/wording.ts';
import type { Test } from '../problem/test-set.ts';
import { formatSize, formatTiles } from '../puzzle/board.ts';
import type { Evidence } from '../results/report-schema.ts';

const KEPT_TEXT = 1000;

export function evidenceFor({ cases }: Pick<Test, 'cases'>, index: number): Evidence {
  const { start, goal } = cases[index];
  const place = cases.length > 1 ? index + 1 : undefined;
  return {
    size: formatSize(start),
    board: formatTiles(start.tiles),
    goal: formatTiles(goal.tiles),
    case: place,
    shortest: pathOf(cases[index]),
  };
}

/** A copy, since a slice would keep the whole of a huge output in memory. */
export function detached(text: string): string {
  return Buffer.from(text).toString();
}

function ends(text: string): string {
  const half = KEPT_TEXT / 2;
  return detached(text.length > KEPT_TEXT ? `${text.slice(0, half)}\n[…]\n${text.slice(-half)}` : text);
}

/** How a program that failed was called, and what it wrote. */
export function exchange(
  contract: Contract,
  test: Test,
  caseIndex: number,
  reply: Reply,
  stderr: string,
): Partial<Evidence> {
  const { cases, input } = test;
  const text = reply.text ?? reply.elsewhere ?? '';
  // Far into a long input, the start of the output says nothing of the board that failed.
  const isRelevant = cases.length === 1 || caseIndex < 5;
  // After a trace, the answer comes last.
  const output = readsFreely(contract) ? ends(text) : detached(clip(text, KEPT_TEXT));
  return {
    call: describeCall(contract, { task: cases[0], input }),
    output: isRelevant ? output : undefined,
    stderr: ends(stderr) || undefined,
  };
}
