import { oneLine, plural } from '../../core/wording.ts';
import { defineCommand } from '../command.ts';
import { EXIT } from '../exit.ts';
import { print, warn } from '../output.ts';
import { withProgress } from '../progress.ts';

export const exportCommand = defineCommand({
  name: 'export',
  usage: '<problem>',
  summary: 'Write a problem for another judge, or a kit for students',
  required: ['format', 'out'],
  configure: (parser) =>
    parser.positional('problem', { type: 'string', demandOption: true, describe: 'A bundled name or a path' }),
  async run(options, { problem }) {
    const { exportProblem } = await import('../../interop/export.ts');
    const { seed, paths, notes } = await withProgress((onProgress) =>
      exportProblem({ ...options, problem, onProgress }),
    );
    for (const note of notes) warn(note);
    const withSeed = seed === undefined ? '' : `, with seed ${seed}`;
    await print(`${oneLine(`Wrote ${plural(paths.length, 'file')} to ${options.out}${withSeed}.`)}\n`);
    return EXIT.ok;
  },
});
