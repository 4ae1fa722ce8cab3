import { clip, listed, oneLine, plural, printable } from '../../core/wording.ts';
import {
  type Report,
  type SubmissionResult,
  type TestResult,
  VERDICTS,
  type Verdict,
} from '../../results/report-schema.ts';
import { concernsOf } from '../concerns.ts';
import { classFigureNames, formatFigure, formatScore, formatTime, meanFigure, slowestMs } from '../figures.ts';
import {
  commonestHints,
  commonestMistakes,
  distribution,
  hardestTests,
  summarise,
  type Tally,
} from './class-statistics.ts';
import { CLASS_TEMPLATE } from './class-template.ts';
import { VERDICT_NAMES } from './labels.ts';
import { renderPage } from './page.ts';

/** A whole class may hand in the starter code, and naming everyone in every row would be quadratic. */
const MAX_TWINS_NAMED = 3;
const MAX_CAUSE_LENGTH = 1000;

/** A row of the map as one SVG path a verdict, since an element a test makes a large class slow. */
function strokesOf(tests: readonly TestResult[]): { kind: Verdict; path: string }[] {
  const paths = new Map<Verdict, string>();
  let start = 0;
  for (const [index, { verdict }] of tests.entries()) {
    if (tests[index + 1]?.verdict === verdict) continue;
    paths.set(verdict, `${paths.get(verdict) ?? ''}M${start} 0h${index + 1 - start}`);
    start = index + 1;
  }
  return [...paths].map(([kind, path]) => ({ kind, path }));
}

function rowView(result: SubmissionResult, reported: readonly string[]): object {
  const { student, verdict, score, tests } = result;
  const slowest = slowestMs(tests);
  return {
    name: oneLine(result.name),
    // A lone surrogate would make the encoder throw; in a file name it becomes U+FFFD.
    file: student && encodeURIComponent(Buffer.from(student.key).toString()),
    late: student?.late,
    twins: listed(student?.sameAs ?? [], MAX_TWINS_NAMED, '; '),
    verdict,
    cause: printable(clip(result.message ?? VERDICT_NAMES[verdict], MAX_CAUSE_LENGTH)),
    score,
    scoreText: formatScore(result),
    slowest,
    slowestText: formatTime(slowest),
    means: reported.map((name) => meanFigure(tests, name)).map((mean) => ({ mean, meanText: formatFigure(mean) })),
    passed: tests.filter((test) => test.verdict === 'AC').length,
    strokes: strokesOf(tests),
  };
}

function chartView(heading: string, tallies: readonly Tally[]): object[] {
  const most = Math.max(0, ...tallies.map(({ count }) => count));
  return most > 0
    ? [{ heading, most, bars: tallies.map(({ label, count }) => ({ label: oneLine(label), count })) }]
    : [];
}

/** The instructor's page. A submission without a score is in no statistic. */
export function renderClassPage(report: Report): string {
  const { submissions } = report;
  const reported = classFigureNames(submissions);
  const rows = submissions.map((result) => rowView(result, reported));
  const unscored = rows.filter((_, index) => submissions[index].score === null);
  const scored = submissions.filter(({ score }) => score !== null);
  const scores = submissions.flatMap(({ score }) => score ?? []);
  const testIds = submissions.find(({ tests }) => tests.length > 0)?.tests.map(({ id }) => oneLine(id)) ?? [];
  const problem = oneLine(report.problem);
  const view = {
    problem,
    facts: oneLine(
      `${plural(rows.length, 'student')} · ${plural(testIds.length, 'test')} · seed ${report.seed} · isolation ${report.isolation}`,
    ),
    scoredCount: scored.length,
    summary: summarise(scores),
    concerns: concernsOf(report).map(({ title, lines }) => ({ title, lines: lines.map(oneLine) })),
    unscored,
    charts: [
      ...chartView('Scores', distribution(scores, submissions[0]?.maxScore ?? 0)),
      ...chartView('Commonest mistakes', commonestMistakes(scored)),
      ...chartView('Most failed tests', hardestTests(scored)),
      ...chartView('Likely causes', commonestHints(scored)),
    ],
    legend: VERDICTS.filter((verdict) => verdict !== 'CE').map((verdict) => ({
      verdict,
      meaning: VERDICT_NAMES[verdict],
    })),
    reported: reported.map(oneLine),
    testCount: testIds.length,
    rows,
  };
  return renderPage({
    kind: 'class',
    title: `${problem}: class results`,
    template: CLASS_TEMPLATE,
    view,
    data: testIds,
  });
}
