import { InputError } from '../../core/errors.ts';
import { defineCommand } from '../command.ts';
import { EXIT } from '../exit.ts';
import { JSON_FLAG, textFlag } from '../flags.ts';
import { print } from '../output.ts';
import { withProgress } from '../progress.ts';

const LINES_AT_ONCE = 2000;

export const solveCommand = defineCommand({
  name: 'solve',
  usage: '[board..]',
  summary: 'Print shortest answers',
  configure: (parser) =>
    parser
      .positional('board', { type: 'string', array: true, describe: 'The tiles (default: boards on standard input)' })
      .options({ boards: textFlag('A file of boards'), ...JSON_FLAG }),
  async run(options, flags) {
    const typed = flags.board?.join(' ');
    if (typed && flags.boards) throw new InputError('Give a board or --boards, and not both.');
    const { readBoards, solveAll } = await import('../../practice/solve.ts');
    const boards = typed ? [typed] : await readBoards(flags.boards ?? '-', options);
    const results = await withProgress((onProgress) => solveAll(boards, { ...options, onProgress }));
    for (let first = 0; first < results.length; first += LINES_AT_ONCE) {
      const lines = results
        .slice(first, first + LINES_AT_ONCE)
        .map((result) => (flags.json ? JSON.stringify(result) : (result.moves ?? 'unsolvable')));
      await print(`${lines.join('\n')}\n`);
    }
    return EXIT.ok;
  },
});
