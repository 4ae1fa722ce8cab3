import { join } from 'node:path';
import { formatScore } from '../report/figures.ts';
import { renderJson } from '../report/json.ts';
import { renderTerminal } from '../report/terminal.ts';
import { indent, paint } from '../report/terminal-style.ts';
import type { SandboxOptions } from '../sandbox/sandbox.ts';
import { oneLine, plural } from '../wording.ts';
import { appeal } from '../workflows/grade/appeal.ts';
import { type GradeOptions, type Grading, grade } from '../workflows/grade/grade.ts';
import { EXIT, exitCodeFor } from './exit.ts';
import { print } from './output.ts';
import { withProgress } from './progress.ts';

export async function runGrade(path: string, flags: GradeOptions & { json?: boolean }): Promise<number> {
  const grading = await withProgress((onProgress) => grade(path, { ...flags, onProgress }));
  await print(flags.json ? renderJson(grading.report) : summarize(grading, flags.out));
  return grading.report.submissions.some(({ verdict }) => verdict === 'JE') ? EXIT.judgeError : EXIT.ok;
}

export async function runAppeal(
  folder: string,
  student: string,
  flags: SandboxOptions & { json?: boolean },
): Promise<number> {
  const { graded, report } = await withProgress((onProgress) => appeal(folder, student, { ...flags, onProgress }));
  await print(
    flags.json
      ? renderJson(report)
      : `${renderTerminal(report)}\nThe recorded grade is ${graded.verdict} ${formatScore(graded)}.\n`,
  );
  return exitCodeFor(report.submissions);
}

function section(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? ['', paint.bold(title), indent(lines.map(oneLine).join('\n'))] : [];
}

function summarize({ report, judged, changes }: Grading, out: string): string {
  const { submissions, problem, isolation } = report;
  const scores = submissions.flatMap(({ score }) => score ?? []);
  const mean = scores.reduce((sum, score) => sum + score, 0) / Math.max(1, scores.length);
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
    `${accepted} accepted; mean ${mean.toFixed(1)}/${submissions[0].maxScore} over ${scores.length} with a score`,
    ...section(
      'No score, for you to look at',
      unscored.map(({ name, verdict, message }) => `${name}: ${verdict === 'JE' ? 'JE: ' : ''}${message}`),
    ),
    ...section(
      'Notes',
      submissions.flatMap(({ name, notes = [] }) =>
        notes.filter((note) => /roster|--entry|theirs/.test(note)).map((note) => `${name}: ${note}`),
      ),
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
