import { join } from 'node:path';
import { concernsStaff, type Diagnostic, isRosterNote } from '../core/diagnostics.ts';
import { oneLine, plural } from '../core/wording.ts';
import type { GradeResult } from '../results/grade-result.ts';
import type { Layout } from '../results/report-schema.ts';
import { notesWhere } from '../results/result.ts';
import { concernsOf, lacksModule } from './concerns.ts';
import { summarise } from './html/class-statistics.ts';
import { indent, paint } from './terminal-style.ts';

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

function section(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? ['', paint.bold(title), indent(lines.map(oneLine).join('\n'))] : [];
}

export function renderClassSummary({ report, judged, changes, imports }: GradeResult, out: string): string {
  const { submissions, problem, isolation, layout } = report;
  const scores = submissions.flatMap(({ score }) => score ?? []);
  const mean = summarise(scores)?.mean.toFixed(1);
  const accepted = submissions.filter(({ verdict }) => verdict === 'AC').length;
  const unscored = submissions.filter((result) => result.score === null && !lacksModule(result));
  const twins = submissions.flatMap(({ name, student }) =>
    student?.sameAs ? [[name, ...student.sameAs].sort().join(', ')] : [],
  );
  const shown = (score: number | null | undefined): string =>
    score === undefined ? 'no row' : String(score ?? 'no score');
  const lines = [
    oneLine(
      `${problem}: ${plural(submissions.length, 'student')}, ${judged} judged in this run, isolation ${isolation}`,
    ),
    ...(layout ? [`Layout: ${layout} (${LAYOUT_NAMES[layout]})`] : []),
    mean
      ? `${accepted} accepted; mean ${mean}/${submissions[0].maxScore} over ${scores.length} with a score`
      : 'Nobody has a score.',
    ...concernsOf(report).flatMap(({ title, lines: items }) => section(title, items)),
    ...section(
      'No score, for you to look at',
      unscored.map(({ name, verdict, message }) => `${name}: ${verdict === 'JE' ? 'JE: ' : ''}${message}`),
    ),
    ...section(
      'Notes',
      submissions.flatMap((result) => {
        const isWorthALook = (given: Diagnostic): boolean =>
          concernsStaff(given) && !(isRosterNote(given) && result.student?.isUnmatched);
        return notesWhere(result, isWorthALook).map((note) => `${result.name}: ${note}`);
      }),
    ),
    ...section('Identical submissions', [...new Set(twins)]),
    ...section(
      'Scores that changed',
      changes?.map(({ name, before, after }) => `${name}: ${shown(before)} -> ${shown(after)}`) ?? [],
    ),
    ...(changes?.length === 0 ? ['No score changed.'] : []),
    '',
    oneLine(`Open ${join(out, 'index.html')}. The grades are in ${join(out, 'grades.csv')}.`),
    ...imports.map(({ name, rows, points }) =>
      oneLine(`To import: ${join(out, name)}, ${plural(rows, 'grade')} out of ${points}.`),
    ),
  ];
  return `${lines.join('\n')}\n`;
}
