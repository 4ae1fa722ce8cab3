import { formatTiles } from '../../puzzle/board.ts';
import { defineCommand } from '../command.ts';
import { EXIT } from '../exit.ts';
import { print } from '../output.ts';
import { withProgress } from '../progress.ts';

export const generateCommand = defineCommand({
  name: 'generate',
  summary: 'Print random boards, one a line',
  configure: (parser) => parser,
  async run(options) {
    const { generateChunks } = await import('../../practice/generate.ts');
    await withProgress(async (onProgress, clear) => {
      for await (const boards of generateChunks({ ...options, onProgress })) {
        await clear();
        if (!(await print(boards.map(({ tiles }) => `${formatTiles(tiles)}\n`).join('')))) break;
      }
    });
    return EXIT.ok;
  },
});
