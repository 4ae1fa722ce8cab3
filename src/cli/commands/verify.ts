import type { Verification } from '../../authoring/verify.ts';
import { OPTIONS } from '../../core/options.ts';
import { oneLine, plural, printable } from '../../core/wording.ts';
import { toJson } from '../../report/json.ts';
import { columns, paint, paintVerdict } from '../../report/terminal-style.ts';
import { defineCommand } from '../command.ts';
import { EXIT } from '../exit.ts';
import { JSON_FLAG } from '../flags.ts';
import { print } from '../output.ts';
import { withProgress } from '../progress.ts';

export const verifyCommand = defineCommand({
  name: 'verify',
  usage: '[problem]',
  summary: "Check a problem's file, samples and time limit",
  configure: (parser) =>
    parser
      .positional('problem', { type: 'string', alias: 'p', describe: OPTIONS.judge.problem.description })
      .options(JSON_FLAG),
  async run(options, { problem, json }) {
    const { verify } = await import('../../authoring/verify.ts');
    const result = await withProgress((onProgress) => verify({ ...options, problem, onProgress }));
    await print(json ? toJson(result, 2) : render(result));
    if (result.samples.some(({ verdict }) => verdict === 'JE')) return EXIT.judgeError;
    return result.faults.length > 0 ? EXIT.rejected : EXIT.ok;
  },
});

function render({ samples, faults, timeSeconds, suggestedSeconds, report }: Verification): string {
  const rows = samples.map(({ name, expected, verdict, timeShare }) => [
    oneLine(name),
    expected,
    paintVerdict(verdict),
    `${Math.round(timeShare * 100)}%`,
  ]);
  const suggestion =
    suggestedSeconds === null
      ? ''
      : ` Suggested: ${suggestedSeconds} s, about three times the slowest accepted sample.`;
  const lines = [
    oneLine(
      `${report.problem}: the file is valid. ${plural(report.submissions[0].tests.length, 'test')}, seed ${report.seed}.`,
    ),
    columns(['sample', 'expected', 'verdict', 'of time limit'], rows, 'lllr'),
    `The time limit is ${timeSeconds} s.${suggestion}`,
    ...(samples.some(({ expected }) => expected === 'TLE')
      ? []
      : ['No sample is too slow, so nothing shows that the limit is tight enough.']),
    ...faults.map((fault) => paint.red(printable(fault))),
    faults.length > 0 ? plural(faults.length, 'fault') : paint.green('OK'),
  ];
  return `${lines.join('\n')}\n`;
}
