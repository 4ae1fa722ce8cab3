import { oneLine, plural } from '../wording.ts';
import { type ExportOptions, exportProblem } from '../workflows/export/export.ts';
import { EXIT } from './exit.ts';
import { print, warn } from './output.ts';
import { withProgress } from './progress.ts';

export async function runExport(options: ExportOptions): Promise<number> {
  const { seed, paths, notes } = await withProgress((onProgress) => exportProblem({ ...options, onProgress }));
  for (const note of notes) warn(note);
  await print(`${oneLine(`Wrote ${plural(paths.length, 'file')} to ${options.out}, with seed ${seed}.`)}\n`);
  return EXIT.ok;
}
