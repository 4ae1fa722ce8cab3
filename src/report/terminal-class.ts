import { join } from 'node:path';
import { oneLine, plural } from '../core/wording.ts';
import type { GradeResult } from '../results/grade-result.ts';
import { notesForStaff } from '../results/result.ts';
import { summarise } from './html/class-statistics.ts';
import { indent, paint } from './terminal-style.ts';

function section(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? ['', paint.bold(title), indent(lines.map(oneLine).join('\n'))] : [];
}

export function renderClassSummary({ report, judged, changes }: GradeResult, out: string): string {
  const { submissions, problem, isolation } = report;
  const scores = submissions.flatMap(({ score }) => score ?? []);
  const mean = summarise(scores)?.mean.toFixed(1);
  const accepted = submissions.filter(({ verdict }) => verdict === 'AC').length;
  const unscored = submissions.filter(({ score }) => score === null);
  const twins = submissions.flatMap(({ name, student }) =>
    student?.sameAs ? [[name, ...student.sameAs].sort().join(', ')] : [],
  );
  const shown = (score: number | null | undefined): string =>
    score === undefined ? 'no row' : String(score ?? 'no score');
  const lines = [
    oneLine(
      `${problem}: ${plural(submissions.length, 'student')}, ${judged} judged in this run, isolation ${isolation}`,
    ),
    mean
      ? `${accepted} accepted; mean ${mean}/${submissions[0].maxScore} over ${scores.length} with a score`
      : 'Nobody has a score.',
    ...section(
      'No score, for you to look at',
      unscored.map(({ name, verdict, message }) => `${name}: ${verdict === 'JE' ? 'JE: ' : ''}${message}`),
    ),
    ...section(
      'Notes',
      submissions.flatMap((result) => notesForStaff(result).map((note) => `${result.name}: ${note}`)),
    ),
    ...section('Warnings', report.warnings ?? []),
    ...section('Identical submissions', [...new Set(twins)]),
    ...section(
      'Scores that changed',
      changes?.map(({ name, before, after }) => `${name}: ${shown(before)} -> ${shown(after)}`) ?? [],
    ),
    ...(changes?.length === 0 ? ['No score changed.'] : []),
    '',
    oneLine(`Open ${join(out, 'index.html')}. The grades are in ${join(out, 'grades.csv')}.`),
  ];
  return `${lines.join('\n')}\n`;
}
