import { defineCommand } from '../command.ts';
import { EXIT } from '../exit.ts';
import { SANDBOX_OPTIONS, text } from '../options.ts';
import { withProgress } from '../progress.ts';

export const workerCommand = defineCommand({
  usage: 'worker',
  summary: 'Judge for a grade that runs elsewhere',
  options: (parser) =>
    parser.options({
      redis: { ...text('The URL of a Redis or Valkey server'), demandOption: true },
      name: text('How the report names this worker'),
      ...SANDBOX_OPTIONS,
    }),
  async run(flags) {
    const { work } = await import('../../workflows/queue/worker.ts');
    await withProgress((onProgress) => work({ ...flags, onProgress }));
    return EXIT.interrupted;
  },
});
