import { existsSync } from 'node:fs';
import { appendFile } from 'node:fs/promises';
import type { OptionsOf } from '../../core/options.ts';
import { oneLine, plural } from '../../core/wording.ts';
import { readText, unwritable } from '../../platform/files.ts';
import type { StressResult } from '../../practice/stress/stress.ts';
import { toJson } from '../../report/json.ts';
import { COMPILER_LINES, excerpt, labelled, renderFailure } from '../../report/terminal-failure.ts';
import { indent, paintVerdict } from '../../report/terminal-style.ts';
import { defineCommand } from '../command.ts';
import { EXIT } from '../exit.ts';
import { JSON_FLAG, textFlag } from '../flags.ts';
import { print, warn } from '../output.ts';
import { withProgress } from '../progress.ts';
import { boardWords, judgeCommandLine } from '../rerun.ts';

export const stressCommand = defineCommand({
  name: 'stress',
  usage: '<submission>',
  summary: 'Hunt for a failing board, and shrink it',
  configure: (parser) =>
    parser
      .positional('submission', { type: 'string', demandOption: true, describe: 'A file, a folder or an archive' })
      .options({ save: textFlag('Add the failing board to this file, for judge --boards'), ...JSON_FLAG })
      .conflicts('exhaustive', ['time', 'count']),
  async run(options, flags) {
    const { stress } = await import('../../practice/stress/stress.ts');
    const result = await withProgress((onProgress) => stress(flags.submission, { ...options, onProgress }));
    await print(flags.json ? toJson(result) : `${render(flags.submission, result, options)}\n`);
    if (flags.save && result.failure?.board) await save(flags.save, result.failure.boards);
    return result.failure ? EXIT.rejected : EXIT.ok;
  },
});

function render(path: string, { checked, failure, seed, letters }: StressResult, options: OptionsOf<'stress'>): string {
  const count = plural(checked, 'board');
  if (!failure)
    return `${paintVerdict('AC')} ${options.exhaustive ? `right on every board (${count})` : oneLine(`no failure in ${count}, seed ${seed}`)}`;
  if (failure.verdict === 'CE')
    return `${paintVerdict('CE')} The program did not compile.\n${indent(excerpt(failure.message ?? '', COMPILER_LINES))}`;
  const { boards } = failure;
  const title = `Failed after ${count}. The ${options.exhaustive ? 'shallowest failure' : 'smallest failure found'}:`;
  const rerun = judgeCommandLine(path, options, boardWords(boards));
  const together = [
    labelled('input', excerpt(boards.join('\n'))),
    `It fails only with these boards together.${failure.hints?.length ? '' : ' Is something left over from an earlier one?'}`,
  ];
  return [
    renderFailure(title, failure, letters, rerun),
    ...(boards.length > 1 ? [indent(together.join('\n'))] : []),
  ].join('\n');
}

async function save(path: string, boards: readonly string[]): Promise<void> {
  const old = existsSync(path) ? await readText(path) : '';
  const lines = `${boards.join('\n')}\n`;
  if (`\n${old.replaceAll('\r', '')}\n`.includes(`\n${lines}`)) return;
  await appendFile(path, (/[^\n]$/.test(old) ? '\n' : '') + lines).catch((error: unknown) => {
    throw unwritable(path, error);
  });
  warn(`Added to ${path}.`);
}
