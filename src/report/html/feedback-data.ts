import type { Evidence, Report, SubmissionResult, TestResult, Verdict } from '../../judge/report-schema.ts';
import { decidingTest } from '../../judge/score.ts';
import { oneLine, plural, printable } from '../../wording.ts';
import { formatMemory, formatTime, slowestMs } from '../figures.ts';
import { describeOutcome } from './labels.ts';

/** All that a page may say of a test. */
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

/** A test whose group is unknown counts as hidden. */
export function isOpen({ groups }: Report, test: TestResult): boolean {
  return groups.some(({ name, hidden }) => name === test.group && !hidden);
}

function figuresOf(test: TestResult): string {
  if (test.wallMs === null) return '';
  const memory = test.memoryKb !== null && formatMemory(test.memoryKb);
  const extra = test.extraMoves && plural(test.extraMoves, 'extra move');
  return [formatTime(slowestMs([test])), memory, extra, test.runs && plural(test.runs, 'run')]
    .filter(Boolean)
    .join(' · ');
}

function showEvidence(evidence: Evidence): Evidence {
  const { output, stderr } = evidence;
  return output || stderr
    ? { ...evidence, output: output && printable(output), stderr: stderr && printable(stderr) }
    : evidence;
}

function showTest(report: Report, test: TestResult): ShownTest {
  const { message, hints, evidence } = isOpen(report, test) ? test : ({ message: HIDDEN } as Partial<TestResult>);
  return {
    id: oneLine(test.id),
    verdict: test.verdict,
    outcome: describeOutcome(test),
    // A program controls its own figures, and could spell a hidden board with them.
    figures: isOpen(report, test) ? figuresOf(test) : '',
    message: message ? printable(message) : test.verdict === 'SKIP' ? SKIPPED : undefined,
    hints: hints?.map(printable),
    evidence: evidence && showEvidence(evidence),
  };
}

export function showTests(report: Report, { tests }: SubmissionResult): ShownTests {
  const opening = decidingTest(tests) ?? tests.find((test) => isOpen(report, test) && test.evidence?.shortest);
  return { tests: tests.map((test) => showTest(report, test)), first: opening ? tests.indexOf(opening) : 0 };
}

/** After a judge error, a submission's message repeats that of a test, which may quote a hidden board. */
export function showMessage(report: Report, { message, tests }: SubmissionResult): string {
  const isSecret = tests.some((test) => test.message && !isOpen(report, test) && message?.includes(test.message));
  return isSecret ? 'The judge failed on a hidden test.' : printable(message ?? '');
}
