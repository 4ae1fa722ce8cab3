import { messageOf } from '../../core/errors.ts';
import { oneLine } from '../../core/wording.ts';
import { writeOutput } from '../../platform/files.ts';
import { renderJson } from '../../report/json.ts';
import { renderTerminal } from '../../report/terminal.ts';
import { paintVerdict } from '../../report/terminal-style.ts';
import { forStudent } from '../../results/for-student.ts';
import type { Report } from '../../results/report-schema.ts';
import { type CommandOptions, defineCommand } from '../command.ts';
import { EXIT, exitCodeFor } from '../exit.ts';
import { JSON_FLAG, listFlag, nameFlag, switchFlag, textFlag } from '../flags.ts';
import { print, warn } from '../output.ts';
import { withProgress } from '../progress.ts';
import { rerunCommandLine } from '../rerun.ts';

type Options = CommandOptions<'judge'>;

interface Outputs {
  readonly json?: boolean;
  readonly html?: string;
  readonly junit?: string;
}

export const judgeCommand = defineCommand({
  name: 'judge',
  usage: '<submission..>',
  summary: 'Judge source files, folders or archives',
  configure: (parser) =>
    parser
      .positional('submission', {
        type: 'string',
        array: true,
        demandOption: true,
        describe: 'A file, a folder or an archive',
      })
      .options({
        board: { ...listFlag("One board, in place of the problem's tests"), conflicts: 'boards' },
        ...JSON_FLAG,
        watch: switchFlag('Judge again on every save'),
        junit: textFlag('Also write JUnit XML'),
        html: textFlag('Also write a page with a replay of the moves'),
      }),
  async run(given, { submission: paths, board, watch, json, html, junit }) {
    const options = { ...given, boards: board ?? given.boards, isThorough: json };
    if (watch) return runWatch(paths, options, { json, html, junit });
    const { judge } = await import('../../practice/judge.ts');
    const report = await withProgress((onProgress) => judge(paths, { ...options, onProgress }));
    await show(report, options, { json, html, junit });
    const code = exitCodeFor(report.submissions);
    if (options.baseline === undefined || code === EXIT.judgeError) return code;
    return report.submissions.some(({ comparison }) => comparison?.regressed) ? EXIT.rejected : EXIT.ok;
  },
});

async function show(report: Report, options: Options, { json, html, junit }: Outputs): Promise<void> {
  // A baseline may have chosen the problem.
  const used = options.baseline ? { ...options, problem: options.problem ?? report.problem } : options;
  await print(
    json ? renderJson(report) : renderTerminal(report, ({ name }, test) => rerunCommandLine(name, used, report, test)),
  );
  if (html) {
    const { renderFeedbackPage } = await import('../../report/html/feedback-page.ts');
    await writeOutput(html, renderFeedbackPage(report.submissions.map((result) => forStudent(report, result))));
  }
  if (junit) {
    const { renderJunit } = await import('../../report/junit.ts');
    await writeOutput(junit, renderJunit(report));
  }
}

async function runWatch(paths: readonly string[], options: Options, outputs: Outputs): Promise<number> {
  const { watch } = await import('../../practice/watch.ts');
  await watch(paths, options, {
    outputs: [outputs.html, outputs.junit].flatMap((path) => path ?? []),
    onFirstVerdict(name, { verdict, id, message }) {
      if (!outputs.json)
        void print(
          `\n${paintVerdict(verdict)} ${oneLine([`on ${id}, ${name}.`, message].filter(Boolean).join(' '))}\n`,
        );
    },
    async onReport(report) {
      await show(report, options, outputs);
      warn('Watching for changes. Ctrl-C stops.');
    },
    onError: (error) => warn(`tilejudge: ${messageOf(error, nameFlag)}`),
  });
  return EXIT.interrupted;
}
