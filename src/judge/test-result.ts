import { checkOutput, describeCheck } from '../contract/check.ts';
import type { Contract } from '../contract/contract.ts';
import { hintsFor } from '../contract/hints.ts';
import { pathOf } from '../contract/reference.ts';
import { clip } from '../core/wording.ts';
import type { Test } from '../problem/test-set.ts';
import { formatSize, formatTiles } from '../puzzle/board.ts';
import { KEPT_MOVES } from '../results/kept.ts';
import type { Evidence, TestResult } from '../results/report-schema.ts';
import type { Execution } from '../sandbox/types.ts';
import type { RunFailure } from './run-verdict.ts';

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
function detached(text: string): string {
  return Buffer.from(text).toString();
}

function rounded(ms: number): number {
  return Math.round(ms * 100) / 100;
}

function printed(
  { stdout, stderr }: Execution,
  caseCount: number,
  caseIndex: number,
): Pick<Evidence, 'output' | 'stderr'> {
  const half = KEPT_TEXT / 2;
  const ends = stderr.length > KEPT_TEXT ? `${stderr.slice(0, half)}\n[…]\n${stderr.slice(-half)}` : stderr;
  // Far into a long input, the start of the output says nothing of the board that failed.
  const isRelevant = caseCount === 1 || caseIndex < 5;
  return { output: isRelevant ? detached(clip(stdout, KEPT_TEXT)) : undefined, stderr: detached(ends) || undefined };
}

export function testResult(
  contract: Contract,
  test: Test,
  execution: Execution,
  failure: RunFailure | undefined,
): TestResult {
  const { cpuMs, wallMs, memoryKb } = execution;
  const { id, group, cases } = test;
  const measures = { cpuMs: cpuMs === null ? null : rounded(cpuMs), wallMs: rounded(wallMs), memoryKb };
  if (failure) {
    // The first board without a right answer is the best guess at where it stopped.
    const index = cases.length > 1 ? checkOutput(contract, cases, execution.stdout).caseIndex : 0;
    return {
      id,
      group,
      ...failure,
      ...measures,
      evidence: { ...evidenceFor(test, index), ...printed(execution, cases.length, index) },
    };
  }
  const check = checkOutput(contract, cases, execution.stdout);
  const { verdict, caseIndex, moves, step } = check;
  const evidence = evidenceFor(test, caseIndex);
  evidence.moves =
    moves !== undefined && execution.stdout.length > KEPT_MOVES ? detached(moves.slice(0, KEPT_MOVES)) : moves;
  if (check.verdict === 'AC') {
    return {
      id,
      group,
      verdict,
      message: describeCheck(check),
      ...measures,
      extraMoves: check.extraMoves || undefined,
      evidence,
    };
  }
  const reason = check.verdict === 'WA' ? check.reason : undefined;
  const details = {
    ...evidence,
    step: step !== undefined && step <= KEPT_MOVES ? step : undefined,
    ...printed(execution, cases.length, caseIndex),
  };
  return {
    id,
    group,
    verdict,
    reason,
    message: detached(check.message),
    hints: hintsFor(contract, cases, execution.stdout, check),
    ...measures,
    evidence: details,
  };
}
