import { toJson } from '../report/json.ts';
import { columns, paint, paintVerdict } from '../report/terminal-style.ts';
import { oneLine, plural, printable } from '../wording.ts';
import { type Verification, type VerifyOptions, verify } from '../workflows/verify.ts';
import { EXIT } from './exit.ts';
import { print } from './output.ts';
import { withProgress } from './progress.ts';

export async function runVerify(flags: VerifyOptions & { json?: boolean }): Promise<number> {
  const result = await withProgress((onProgress) => verify({ ...flags, onProgress }));
  await print(flags.json ? toJson(result, 2) : render(result));
  if (result.samples.some(({ verdict }) => verdict === 'JE')) return EXIT.judgeError;
  return result.faults.length > 0 ? EXIT.rejected : EXIT.ok;
}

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
