import { defineCommand } from '../command.ts';
import { ENTRY_OPTIONS, flag, JSON_OPTION, number, RUN_OPTIONS, text } from '../options.ts';

export const stressCommand = defineCommand({
  usage: 'stress <submission>',
  summary: 'Hunt for a failing board, and shrink it',
  options: (parser) =>
    parser.positional('submission', { type: 'string', demandOption: true, describe: 'A file or a folder' }).options({
      exhaustive: { ...flag('Check every board, nearest first'), conflicts: ['time', 'count'] },
      time: number('time', 'Seconds to hunt for (default: 20)'),
      count: number('count', 'The most boards to try'),
      save: text('Add the failing board to this file, for judge --boards'),
      ...RUN_OPTIONS,
      ...ENTRY_OPTIONS,
      ...JSON_OPTION,
    }),
  async run(flags) {
    const { runStress } = await import('../run-stress.ts');
    return runStress(flags.submission, flags);
  },
});
