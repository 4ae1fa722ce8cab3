import { FORMAT_NAMES } from '../../workflows/export/format.ts';
import { defineCommand } from '../command.ts';
import { choice, PROBLEM_OPTIONS, SEED_OPTION, SOLVER_OPTIONS, text } from '../options.ts';

export const exportCommand = defineCommand({
  usage: 'export <problem>',
  summary: 'Write a problem for another judge',
  options: (parser) =>
    parser.positional('problem', { type: 'string', demandOption: true, describe: 'A bundled name or a path' }).options({
      format: { ...choice('format', 'What to write', FORMAT_NAMES), demandOption: true },
      out: { ...text('A new or empty folder, or a new .zip file'), demandOption: true },
      ...SEED_OPTION,
      'require-shortest': PROBLEM_OPTIONS['require-shortest'],
      ...SOLVER_OPTIONS,
    }),
  async run(flags) {
    const { runExport } = await import('../run-export.ts');
    return runExport(flags);
  },
});
