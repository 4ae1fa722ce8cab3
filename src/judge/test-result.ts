import { type Reply, replyOf } from '../contract/call/reply.ts';
import { checkReply, describeCheck } from '../contract/check.ts';
import type { Contract } from '../contract/contract.ts';
import { appraise } from '../contract/credit.ts';
import { type Figures, figuresIn, nodesFault } from '../contract/figures.ts';
import { hintsFor } from '../contract/hints.ts';
import { clip, oneLine } from '../core/wording.ts';
import { withFacts } from '../problem/facts.ts';
import type { Test } from '../problem/test-set.ts';
import { KEPT_MOVES } from '../results/kept.ts';
import type { TestResult } from '../results/report-schema.ts';
import type { Execution } from '../sandbox/types.ts';
import { detached, evidenceFor, exchange } from './evidence.ts';
import type { RunFailure } from './run-verdict.ts';

function rounded(ms: number): number {
  return Math.round(ms * 100) / 100;
}

type Ruling = Pick<TestResult, 'verdict' | 'reason' | 'message' | 'hints' | 'extraMoves' | 'credit' | 'evidence'>;

/** What a reply comes to, if the run that gave it is sound. */
function rulingOnReply(contract: Contract, test: Test, reply: Reply, figures: Figures | undefined): Ruling {
  const cases = test.cases.map((task) => withFacts(contract, task));
  const check = checkReply(contract, cases, reply);
  const worth = appraise(contract, cases, reply, check);
  const miscount = worth && nodesFault(contract, cases[0], figures);
  const credit = (worth?.credit ?? 0) * (miscount ? (contract.credit?.nodes ?? 0) : 1);
  const { moves, answer } = worth?.check ?? check;
  const { step, caseIndex } = check;
  const evidence = {
    ...evidenceFor(test, caseIndex),
    moves: moves !== undefined && (reply.text ?? '').length > KEPT_MOVES ? detached(moves.slice(0, KEPT_MOVES)) : moves,
    answer,
    step: step !== undefined && step <= KEPT_MOVES ? step : undefined,
  };
  if (check.verdict === 'AC' && !miscount)
    return { verdict: 'AC', message: describeCheck(check), extraMoves: check.extraMoves || undefined, evidence };
  const rejection = { credit: Number(credit.toFixed(6)) || undefined, evidence };
  if (check.verdict === 'AC') return { verdict: 'WA', reason: 'wrong-nodes', message: miscount, ...rejection };
  // The message names the first lapse, and the credit counts them all.
  const detour = worth && check.verdict === 'WA' && check.reason !== 'not-shortest' && describeCheck(worth.check);
  const otherLapses = [detour, miscount].filter((lapse) => typeof lapse === 'string');
  return {
    verdict: check.verdict,
    reason: check.verdict === 'WA' ? check.reason : undefined,
    message: detached(check.message),
    hints: [...hintsFor(contract, cases, reply.text ?? '', check), ...otherLapses],
    ...rejection,
  };
}

/** What a run comes to, however it ended. */
function rulingOnRun(
  contract: Contract,
  test: Test,
  reply: Reply,
  figures: Figures | undefined,
  failure: RunFailure | undefined,
): Ruling {
  const { cases } = test;
  const { optional, anyExitCode } = contract.call ?? {};
  if (reply.missing !== undefined && !failure) {
    const message = `The code does not define ${oneLine(clip(reply.missing, 100))}`;
    const evidence = evidenceFor(test, 0);
    return optional
      ? { verdict: 'AC', message: `${message}, and need not.`, evidence }
      : { verdict: 'RE', message: `${message}.`, evidence };
  }
  const mayStand = !failure || (anyExitCode && failure.isExit);
  const sound = mayStand ? rulingOnReply(contract, test, reply, figures) : undefined;
  const isAnswered = sound?.verdict === 'AC' || sound?.credit || (sound?.reason !== 'malformed' && reply.text?.trim());
  if (sound && (!failure || isAnswered)) return sound;
  // The first board without a right answer is the best guess at where it stopped.
  const index = cases.length > 1 ? checkReply(contract, cases, reply).caseIndex : 0;
  const { verdict, message } = failure as RunFailure;
  return { verdict, message, evidence: evidenceFor(test, index) };
}

export function testResult(
  contract: Contract,
  test: Test,
  execution: Execution,
  failure: RunFailure | undefined,
): TestResult {
  const { cpuMs, wallMs, memoryKb, stderr } = execution;
  const reply = replyOf(contract, execution);
  const figures = failure && !failure.isExit ? undefined : figuresIn(contract, reply, stderr);
  const { evidence, ...ruled } = rulingOnRun(contract, test, reply, figures, failure);
  const shown = ruled.verdict !== 'AC' && evidence && exchange(contract, test, (evidence.case ?? 1) - 1, reply, stderr);
  return {
    id: test.id,
    group: test.group,
    ...ruled,
    cpuMs: cpuMs === null ? null : rounded(cpuMs),
    wallMs: rounded(wallMs),
    memoryKb,
    isIdle: failure?.isIdle,
    figures,
    evidence: shown ? { ...evidence, ...shown } : evidence,
  };
}
