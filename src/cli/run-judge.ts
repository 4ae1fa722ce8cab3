import { writeOutput } from '../platform/files.ts';
import { renderJson } from '../report/json.ts';
import { renderTerminal } from '../report/terminal.ts';
import { type JudgeOptions, judge } from '../workflows/judge.ts';
import { exitCodeFor } from './exit.ts';
import { print } from './output.ts';
import { withProgress } from './progress.ts';
import { rerunCommand } from './rerun.ts';

interface Flags extends Readonly<Record<string, unknown>> {
  readonly json?: boolean;
  readonly html?: string;
}

export async function runJudge(paths: readonly string[], options: JudgeOptions, flags: Flags): Promise<number> {
  const report = await withProgress((onProgress) => judge(paths, { ...options, onProgress }));
  await print(
    flags.json
      ? renderJson(report)
      : renderTerminal(report, ({ name }, test) => rerunCommand(name, flags, report, test)),
  );
  if (flags.html) {
    const { renderFeedbackPage } = await import('../report/html/feedback-page.ts');
    await writeOutput(flags.html, renderFeedbackPage(report, report.submissions));
  }
  return exitCodeFor(report.submissions);
}
