import { clip, grouped, listed, oneLine, plural, printable } from '../../core/wording.ts';
import type { ScoreChange } from '../../results/grade-result.ts';
import {
  type Report,
  type SubmissionResult,
  type TestResult,
  VERDICTS,
  type Verdict,
} from '../../results/report-schema.ts';
import { NO_SIMILAR_WORK, type SimilarWork } from '../../results/similar-work.ts';
import { describeDeadline, describeSteps } from '../adjustments.ts';
import { changesNotice, concernsOf, noticesOf } from '../concerns.ts';
import {
  classFigureNames,
  describeLikeness,
  formatFigure,
  formatScore,
  formatShare,
  formatTime,
  meanFigure,
  slowestMs,
} from '../figures.ts';
import { VERDICT_NAMES } from '../labels.ts';
import { classData } from './class-data.ts';
import {
  commonestHints,
  commonestMistakes,
  distribution,
  hardestTests,
  summarise,
  type Tally,
} from './class-statistics.ts';
import { CLASS_TEMPLATE } from './class-template.ts';
import { renderPage } from './page.ts';

/** A whole class may hand in the starter code, and naming everyone in every row would be quadratic. */
const MAX_TWINS_NAMED = 3;
const MAX_CAUSE_LENGTH = 1000;
const MAX_BARS = 11;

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

/** What a row can be filtered by: its verdict, and then whatever else holds. */
function marksOf({ verdict, student, decisions }: SubmissionResult): string[] {
  const others = { late: student?.late, adjusted: decisions, similar: student?.similar ?? student?.sameAs };
  return [verdict, ...Object.entries(others).flatMap(([mark, holds]) => (holds ? mark : []))];
}

function remarksOf(result: SubmissionResult): string[] {
  const { sameAs, similar = [] } = result.student ?? {};
  const likeness = sameAs
    ? `Identical to ${listed(sameAs, MAX_TWINS_NAMED, '; ')}`
    : similar.length > 0 && `Similar to ${listed(similar.map(describeLikeness), MAX_TWINS_NAMED, '; ')}`;
  const stale = result.decisions?.some(({ isStale }) => isStale) && 'The files have changed since this was decided.';
  return [...describeSteps(result), stale, likeness].flatMap((remark) => (remark ? printable(remark) : []));
}

function rowView(result: SubmissionResult, reported: readonly string[]): object {
  const { name, student, language, verdict, score, tests } = result;
  const slowest = slowestMs(tests);
  return {
    name: oneLine(name),
    // A lone surrogate would make the encoder throw; in a file name it becomes U+FFFD.
    file: student && encodeURIComponent(Buffer.from(student.key).toString()),
    marks: marksOf(result).join(' '),
    search: oneLine([name, student?.id, student?.email, student?.group, language].filter(Boolean).join(' ')),
    late: student?.late && `${plural(student.daysLate ?? 1, 'day')} late`,
    remarks: remarksOf(result),
    verdict,
    cause: printable(clip(result.message ?? VERDICT_NAMES[verdict], MAX_CAUSE_LENGTH)),
    score,
    scoreText: formatScore(result),
    slowest,
    slowestText: formatTime(slowest),
    means: reported.map((figure) => meanFigure(tests, figure)).map((mean) => ({ mean, meanText: formatFigure(mean) })),
    passed: tests.filter((test) => test.verdict === 'AC').length,
    strokes: strokesOf(tests),
  };
}

function filtersOf(results: readonly SubmissionResult[]): object[] {
  const marks = results.flatMap(marksOf);
  const meanings = {
    ...VERDICT_NAMES,
    late: 'Late',
    adjusted: 'Has a decision of yours',
    similar: "Like another's work",
  };
  return Object.entries(meanings)
    .map(([mark, meaning]) => ({
      mark,
      meaning,
      isVerdict: mark in VERDICT_NAMES,
      count: marks.filter((one) => one === mark).length,
    }))
    .filter(({ count }) => count > 0);
}

function chartView(
  heading: string,
  tallies: readonly Tally[],
  { limit = tallies.length, isWide = false } = {},
): object[] {
  const most = tallies.reduce((largest, { count }) => Math.max(largest, count), 0);
  const bars = tallies.slice(0, limit).map(({ label, count }) => ({ label: oneLine(label), count }));
  const rest = tallies.length > limit && `And ${grouped(tallies.length - limit)} more, none of them commoner.`;
  return most > 0 ? [{ heading, most, bars, rest, isWide }] : [];
}

/** The instructor's page. A submission without a score is in no statistic. */
export function renderClassPage(
  report: Report,
  { similar = NO_SIMILAR_WORK, changes }: { similar?: SimilarWork; changes?: readonly ScoreChange[] } = {},
): string {
  const { submissions, seed, isolation, deadline } = report;
  const reported = classFigureNames(submissions);
  const rows = submissions.map((result) => rowView(result, reported));
  const unscored = rows.filter((_, index) => submissions[index].score === null);
  const scored = submissions.filter(({ score }) => score !== null);
  const scores = submissions.flatMap(({ score }) => score ?? []);
  const data = classData(submissions, similar);
  const testCount = data.testIds.length;
  const problem = oneLine(report.problem);
  const concerns = [...concernsOf(report), ...noticesOf(report, rows.length), changesNotice(changes)]
    .filter(({ lines }) => lines.length > 0)
    .map(({ title, lines }) => ({ title, lines: lines.map(oneLine) }));
  const numeric = ['Score', 'Slowest', ...reported.map((name) => `Mean ${oneLine(name)}`), 'Tests passed'];
  const view = {
    problem,
    facts: [
      `${plural(rows.length, 'student')} · ${plural(testCount, 'test')} · seed ${seed} · isolation ${isolation}`,
      ...(deadline ? [describeDeadline(deadline)] : []),
    ].map(oneLine),
    scoredCount: scored.length,
    summary: summarise(scores),
    hasAttention: concerns.length + unscored.length > 0,
    concerns,
    unscored,
    filters: filtersOf(submissions),
    legend: VERDICTS.filter((verdict) => verdict !== 'CE').map((verdict) => ({
      verdict,
      meaning: VERDICT_NAMES[verdict],
    })),
    headings: ['Student', 'Verdict', ...numeric].map((heading) => ({ heading, isNumeric: numeric.includes(heading) })),
    testCount,
    rows,
    pairs: data.pairs.map(({ share, sides: [one, other] }) => ({
      share: formatShare(share),
      one: data.sources[one].name,
      other: data.sources[other].name,
    })),
    charts: [
      ...chartView('Scores', distribution(scores, submissions[0]?.maxScore ?? 0)),
      ...chartView('Commonest mistakes', commonestMistakes(scored)),
      ...chartView('Most failed tests', hardestTests(scored), { limit: MAX_BARS }),
      ...chartView('Likely causes', commonestHints(scored), { limit: MAX_BARS, isWide: true }),
    ],
  };
  return renderPage({ kind: 'class', title: `${problem}: class results`, template: CLASS_TEMPLATE, view, data });
}
