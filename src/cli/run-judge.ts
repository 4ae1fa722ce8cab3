import { messageOf } from '../errors.ts';
import type { Report } from '../judge/report-schema.ts';
import { writeOutput } from '../platform/files.ts';
import { renderJson } from '../report/json.ts';
import { renderTerminal } from '../report/terminal.ts';
import { paintVerdict } from '../report/terminal-style.ts';
import { oneLine } from '../wording.ts';
import { type JudgeOptions, judge } from '../workflows/judge.ts';
import { EXIT, exitCodeFor } from './exit.ts';
import { print, warn } from './output.ts';
import { withProgress } from './progress.ts';
import { rerunCommand } from './rerun.ts';

type Options = JudgeOptions & { signal: AbortSignal };

interface Flags extends Readonly<Record<string, unknown>> {
  readonly json?: boolean;
  readonly html?: string;
  readonly junit?: string;
  readonly watch?: boolean;
}

export async function runJudge(paths: readonly string[], options: Options, flags: Flags): Promise<number> {
  if (flags.watch) return runWatch(paths, options, flags);
  const report = await withProgress((onProgress) => judge(paths, { ...options, onProgress }));
  await show(report, flags);
  const code = exitCodeFor(report.submissions);
  if (options.baseline === undefined || code === EXIT.judgeError) return code;
  return report.submissions.some(({ comparison }) => comparison?.regressed) ? EXIT.rejected : EXIT.ok;
}

async function show(report: Report, flags: Flags): Promise<void> {
  // A baseline may have chosen the problem.
  const used = flags.baseline ? { ...flags, problem: flags.problem ?? report.problem } : flags;
  await print(
    flags.json
      ? renderJson(report)
      : renderTerminal(report, ({ name }, test) => rerunCommand(name, used, report, test)),
  );
  if (flags.html) {
    const { renderFeedbackPage } = await import('../report/html/feedback-page.ts');
    await writeOutput(flags.html, renderFeedbackPage(report, report.submissions));
  }
  if (flags.junit) {
    const { renderJunit } = await import('../report/junit.ts');
    await writeOutput(flags.junit, renderJunit(report));
  }
}

async function runWatch(paths: readonly string[], options: Options, flags: Flags): Promise<number> {
  const { watch } = await import('../workflows/watch.ts');
  await watch(paths, options, {
    outputs: [flags.html, flags.junit].flatMap((path) => path ?? []),
    onFirstVerdict(name, { verdict, id, message }) {
      if (!flags.json)
        void print(
          `\n${paintVerdict(verdict)} ${oneLine([`on ${id}, ${name}.`, message].filter(Boolean).join(' '))}\n`,
        );
    },
    async onReport(report) {
      await show(report, flags);
      warn('Watching for changes. Ctrl-C stops.');
    },
    onError: (error) => warn(`tilejudge: ${messageOf(error)}`),
  });
  return EXIT.interrupted;
}
