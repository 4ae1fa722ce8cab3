import { defineCommand } from '../command.ts';
import { BOARD_OPTIONS, choice, JOBS_OPTION, JSON_OPTION } from '../options.ts';

const ACTIONS = ['build', 'list', 'clear'] as const;

export const tablesCommand = defineCommand({
  usage: 'tables <action>',
  summary: "Build, list or clear the solver's cached tables",
  options: (parser) =>
    parser
      .positional('action', {
        ...choice('action', 'What to do (build makes the strongest, by default for 4x4)', ACTIONS),
        demandOption: true,
      })
      .options({ ...BOARD_OPTIONS, ...JOBS_OPTION, ...JSON_OPTION }),
  async run(flags) {
    const { runTables } = await import('../run-tables.ts');
    return runTables(flags.action, flags);
  },
});
