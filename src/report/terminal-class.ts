import { join } from 'node:path';
import { plural } from '../core/wording.ts';
import type { AdjustResult, GradeResult } from '../results/grade-result.ts';
import type { Layout, SubmissionResult } from '../results/report-schema.ts';
import { describeDeadline, describeSteps } from './adjustments.ts';
import { changesNotice, concernsOf, lacksModule, noticesOf } from './concerns.ts';
import { formatScore, formatShare } from './figures.ts';
import { currentScreen, fitScreen } from './fit-screen.ts';
import { summarise } from './html/class-statistics.ts';

const CLASS_PAGE = 'index.html';
const MAX_TWINS_NAMED = 5;

const LAYOUT_NAMES: Readonly<Record<Layout, string>> = {
  canvas: 'a Canvas download',
  moodle: 'a Moodle download of single students',
  'moodle-teams': 'a Moodle download of teams',
  blackboard: 'a Blackboard download',
  brightspace: 'a Brightspace download',
  gradescope: 'a Gradescope export',
  students: 'a file or folder for each student',
  sections: 'a folder for each section',
  single: "one student's files",
};

/** Each student's closest, unless the two are already named as identical. */
function similarPairs(results: readonly SubmissionResult[]): string[] {
  const pairs = results.flatMap(({ name, student }) => {
    const closest = student?.similar?.[0];
    return closest && !student.sameAs ? { names: [name, closest.name].sort().join('; '), share: closest.share } : [];
  });
  return [
    ...new Set(pairs.sort((a, b) => b.share - a.share).map(({ names, share }) => `${names}: ${formatShare(share)}`)),
  ];
}

function footOf({ changes, imports, handbacks }: GradeResult, out: string): string[] {
  return [
    '',
    ...(changes?.length === 0 ? ['No score changed.'] : []),
    `Open ${join(out, CLASS_PAGE)}. The grades are in ${join(out, 'grades.csv')}.`,
    ...imports.map(
      ({ name, rows, points }) => `To import: ${join(out, name)}, ${plural(rows, 'grade')} out of ${points}.`,
    ),
    ...handbacks.map(
      ({ name, submissions }) => `To hand back: ${join(out, name)}, for ${plural(submissions, 'submission')}.`,
    ),
  ];
}

export function renderClassSummary(result: GradeResult, out: string, screen = currentScreen()): string {
  const { report, judged, changes } = result;
  const { submissions, problem, isolation, layout, deadline } = report;
  const scores = submissions.flatMap(({ score }) => score ?? []);
  const mean = summarise(scores)?.mean.toFixed(1);
  const accepted = submissions.filter(({ verdict }) => verdict === 'AC').length;
  const late = submissions.filter(({ student }) => student?.late).length;
  const unscored = submissions.filter((one) => one.score === null && !lacksModule(one));
  const head = [
    `${problem}: ${plural(submissions.length, 'student')}, ${judged} judged in this run, isolation ${isolation}`,
    ...(layout ? [`Layout: ${layout} (${LAYOUT_NAMES[layout]})`] : []),
    ...(deadline ? [`${describeDeadline(deadline)}; ${late} late`] : []),
    mean
      ? `${accepted} accepted; mean ${mean}/${submissions[0].maxScore} over ${scores.length} with a score`
      : 'Nobody has a score.',
  ];
  const sections = [
    ...concernsOf(report),
    {
      title: 'No score, for you to look at',
      lines: unscored.map(({ name, verdict, message }) => `${name}: ${verdict === 'JE' ? 'JE: ' : ''}${message}`),
    },
    ...noticesOf(report, MAX_TWINS_NAMED),
    { title: 'Similar work', lines: similarPairs(submissions) },
    changesNotice(changes),
  ];
  return fitScreen(head, sections, footOf(result, out), CLASS_PAGE, screen);
}

export function renderAdjustment(result: AdjustResult, out: string): string {
  const { report, changes, adjusted, newWarnings } = result;
  const head = adjusted
    ? [`${adjusted.name}: ${formatScore(adjusted)}`, ...describeSteps(adjusted).map((step) => `  ${step}`)]
    : ['That student has no row now.'];
  if (adjusted?.score === null)
    head.push(`  ${adjusted.message}`, '  Until it is judged, only a score that you set can count.');
  const concerns = concernsOf({
    ...report,
    submissions: adjusted ? [adjusted] : [],
    leftOut: [],
    warnings: newWarnings,
  });
  return fitScreen(head, [...concerns, changesNotice(changes)], footOf(result, out), CLASS_PAGE, currentScreen());
}
