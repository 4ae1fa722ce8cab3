import { formatScore } from '../report/figures.ts';
import { renderJson } from '../report/json.ts';
import { renderTerminal } from '../report/terminal.ts';
import { renderClassSummary } from '../report/terminal-class.ts';
import type { SandboxOptions } from '../sandbox/sandbox.ts';
import { appeal } from '../workflows/grade/appeal.ts';
import { type GradeOptions, grade } from '../workflows/grade/grade.ts';
import { EXIT, exitCodeFor } from './exit.ts';
import { print } from './output.ts';
import { withProgress } from './progress.ts';

export async function runGrade(path: string, flags: GradeOptions & { json?: boolean }): Promise<number> {
  const grading = await withProgress((onProgress) => grade(path, { ...flags, onProgress }));
  await print(flags.json ? renderJson(grading.report) : renderClassSummary(grading, flags.out));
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
