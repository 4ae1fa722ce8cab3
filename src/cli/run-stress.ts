import { existsSync } from 'node:fs';
import { appendFile } from 'node:fs/promises';
import { readText, unwritable } from '../platform/files.ts';
import { toJson } from '../report/json.ts';
import { COMPILER_LINES, excerpt, labelled, renderFailure } from '../report/terminal-failure.ts';
import { indent, paintVerdict } from '../report/terminal-style.ts';
import { oneLine, plural } from '../wording.ts';
import { type StressOptions, type StressResult, stress } from '../workflows/stress/stress.ts';
import { EXIT } from './exit.ts';
import { print, warn } from './output.ts';
import { withProgress } from './progress.ts';
import { judgeCommand } from './rerun.ts';

type Flags = StressOptions & Readonly<Record<string, unknown>> & { json?: boolean; save?: string };

export async function runStress(path: string, flags: Flags): Promise<number> {
  const result = await withProgress((onProgress) => stress(path, { ...flags, onProgress }));
  await print(flags.json ? toJson(result) : `${render(path, result, flags)}\n`);
  if (flags.save && result.failure?.board) await save(flags.save, result.failure.boards);
  return result.failure ? EXIT.rejected : EXIT.ok;
}

function render(path: string, { checked, failure, seed, letters }: StressResult, flags: Flags): string {
  const count = plural(checked, 'board');
  if (!failure)
    return `${paintVerdict('AC')} ${flags.exhaustive ? `right on every board (${count})` : oneLine(`no failure in ${count}, seed ${seed}`)}`;
  if (failure.verdict === 'CE')
    return `${paintVerdict('CE')} The program did not compile.\n${indent(excerpt(failure.message ?? '', COMPILER_LINES))}`;
  const { boards } = failure;
  const title = `Failed after ${count}. The ${flags.exhaustive ? 'shallowest failure' : 'smallest failure found'}:`;
  const rerun = judgeCommand(
    path,
    flags,
    boards.flatMap((board) => ['--board', board]),
  );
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
