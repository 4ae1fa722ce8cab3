import { diagnostic } from '../../core/diagnostics.ts';
import type { Engine } from '../../judge/engine.ts';
import type { ProgressEvent } from '../../results/events.ts';
import type { Findings, TestResult } from '../../results/report-schema.ts';
import { untested, withDiagnostics } from '../../results/result.ts';
import { verdictOf } from '../../results/verdicts.ts';
import type { Submission } from '../../submission/submission.ts';

export interface Deadline {
  /** For the build and all the tests together. */
  readonly seconds: number;
  /** Aborts when they are up. */
  readonly timeUp: AbortSignal;
  /** Aborts then too, or on an interruption. */
  readonly signal: AbortSignal;
}

export function deadlineIn(seconds: number, interrupted: AbortSignal): Deadline {
  const timeUp = AbortSignal.timeout(Math.ceil(seconds * 1000));
  return { seconds, timeUp, signal: AbortSignal.any([interrupted, timeUp]) };
}

/** When the time is up, the tests that have finished make the findings. */
export async function examineInTime(
  engine: Engine,
  submission: Submission,
  { seconds, timeUp, signal }: Deadline,
): Promise<Findings> {
  const finished = new Map<string, TestResult>();
  const onEvent = (event: ProgressEvent): void => {
    if (event.type === 'test') finished.set(event.test.id, event.test);
  };
  try {
    return (await engine.examine(submission, { onEvent, signal })).findings;
  } catch (error) {
    if (!timeUp.aborted) throw error;
  }
  const stopped = untested(await engine.tests(), 'SKIP', diagnostic('out-of-time', { seconds }));
  if (finished.size === 0) return stopped;
  const tests = stopped.tests.map((test) => finished.get(test.id) ?? test);
  return withDiagnostics([diagnostic('unrun-tests', {})], { ...stopped, verdict: verdictOf(tests), tests });
}
