import { InputError } from '../../errors.ts';
import { ALGORITHMS } from '../../solver/solution.ts';
import { defineCommand } from '../command.ts';
import { EXIT } from '../exit.ts';
import { BOARD_OPTIONS, choice, JSON_OPTION, SOLVER_OPTIONS, text } from '../options.ts';
import { print } from '../output.ts';
import { withProgress } from '../progress.ts';

const LINES_AT_ONCE = 2000;

export const solveCommand = defineCommand({
  usage: 'solve [board..]',
  summary: 'Print shortest answers',
  options: (parser) =>
    parser
      .positional('board', { type: 'string', array: true, describe: 'The tiles (default: boards on standard input)' })
      .options({
        boards: text('A file of boards'),
        ...BOARD_OPTIONS,
        algorithm: choice('algorithm', 'How to search', ALGORITHMS),
        ...SOLVER_OPTIONS,
        ...JSON_OPTION,
      }),
  async run(flags) {
    const typed = flags.board?.join(' ');
    if (typed && flags.boards) throw new InputError('Give a board or --boards, and not both.');
    const { readBoards, solveAll } = await import('../../workflows/solve.ts');
    const boards = typed ? [typed] : await readBoards(flags.boards ?? '-', flags);
    const results = await withProgress((onProgress) => solveAll(boards, { ...flags, onProgress }));
    for (let first = 0; first < results.length; first += LINES_AT_ONCE) {
      const lines = results
        .slice(first, first + LINES_AT_ONCE)
        .map((result) => (flags.json ? JSON.stringify(result) : (result.moves ?? 'unsolvable')));
      await print(`${lines.join('\n')}\n`);
    }
    return EXIT.ok;
  },
});
