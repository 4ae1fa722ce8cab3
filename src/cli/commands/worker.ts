import { defineCommand } from '../command.ts';
import { EXIT } from '../exit.ts';
import { withProgress } from '../progress.ts';

export const workerCommand = defineCommand({
  name: 'worker',
  summary: 'Judge for a grade that runs elsewhere',
  required: ['redis'],
  configure: (parser) => parser,
  async run(options) {
    const { work } = await import('../../queue/worker.ts');
    await withProgress((onProgress) => work({ ...options, onProgress }));
    return EXIT.interrupted;
  },
});
