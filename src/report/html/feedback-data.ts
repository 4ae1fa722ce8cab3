import { oneLine, plural, printable } from '../../core/wording.ts';
import type { StudentResult, StudentTest } from '../../results/for-student.ts';
import type { Evidence, TestResult, Verdict } from '../../results/report-schema.ts';
import { decidingTest } from '../../results/verdicts.ts';
import { describeCredit, formatFigure, formatMemory, formatTime, slowestMs } from '../figures.ts';
import { describeOutcome } from '../labels.ts';

/** A test, as a page's script gets it. */
export interface ShownTest {
  readonly id: string;
  readonly verdict: Verdict;
  readonly outcome: string;
  readonly figures: string;
  readonly message?: string;
  readonly hints?: readonly string[];
  readonly evidence?: Evidence;
}

export interface ShownTests {
  readonly tests: readonly ShownTest[];
  /** The index of the test that the page opens on. */
  readonly first: number;
}

export interface FeedbackData {
  readonly letters: string;
  readonly submissions: readonly ShownTests[];
}

const HIDDEN = 'This test is hidden, so its board and the output are not shown.';
const SKIPPED = 'This test was skipped after an earlier failure.';

function figuresOf(test: TestResult): string {
  if (test.wallMs === null) return '';
  const memory = test.memoryKb !== null && formatMemory(test.memoryKb);
  const extra = test.extraMoves && plural(test.extraMoves, 'extra move');
  const reported = Object.entries(test.figures ?? {}).map(([name, value]) => `${oneLine(name)} ${formatFigure(value)}`);
  return [formatTime(slowestMs([test])), memory, extra, ...reported, test.runs && plural(test.runs, 'run')]
    .filter(Boolean)
    .join(' · ');
}

function showEvidence(evidence: Evidence): Evidence {
  const { output, stderr, call } = evidence;
  return output || stderr || call
    ? {
        ...evidence,
        call: call && printable(call),
        output: output && printable(output),
        stderr: stderr && printable(stderr),
      }
    : evidence;
}

function showTest(test: StudentTest): ShownTest {
  const { message: given = test.isHidden ? HIDDEN : '', verdict, credit, hints, evidence } = test;
  const message = credit === undefined ? given : `${given} ${describeCredit(verdict, credit)}`.trim();
  return {
    id: oneLine(test.id),
    verdict: test.verdict,
    outcome: describeOutcome(test),
    figures: figuresOf(test),
    message: message ? printable(message) : test.verdict === 'SKIP' ? SKIPPED : undefined,
    hints: hints?.map(printable),
    evidence: evidence && showEvidence(evidence),
  };
}

export function showTests({ tests }: StudentResult): ShownTests {
  const opening = decidingTest(tests) ?? tests.find((test) => test.evidence?.shortest);
  return { tests: tests.map(showTest), first: opening ? tests.indexOf(opening) : 0 };
}
