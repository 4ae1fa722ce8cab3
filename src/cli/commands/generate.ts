import { formatTiles } from '../../puzzle/board.ts';
import { defineCommand } from '../command.ts';
import { EXIT } from '../exit.ts';
import { BOARD_OPTIONS, number, SEED_OPTION, SOLVER_OPTIONS, text } from '../options.ts';
import { print } from '../output.ts';
import { withProgress } from '../progress.ts';

export const generateCommand = defineCommand({
  usage: 'generate',
  summary: 'Print random boards, one a line',
  options: (parser) =>
    parser.options({
      ...BOARD_OPTIONS,
      count: number('count', 'How many boards (default: 1)'),
      ...SEED_OPTION,
      unsolvable: number('unsolvable', 'The share that cannot be solved (default: 0)'),
      depth: text('The length of a shortest path: N or A..B'),
      ...SOLVER_OPTIONS,
    }),
  async run(flags) {
    const { generateChunks } = await import('../../workflows/generate.ts');
    await withProgress(async (onProgress, clear) => {
      for await (const boards of generateChunks({ ...flags, onProgress })) {
        await clear();
        if (!(await print(boards.map(({ tiles }) => `${formatTiles(tiles)}\n`).join('')))) break;
      }
    });
    return EXIT.ok;
  },
});
