import { printable } from '../../wording.ts';
import { defineCommand } from '../command.ts';
import { EXIT } from '../exit.ts';
import { text } from '../options.ts';
import { print } from '../output.ts';

export const initCommand = defineCommand({
  usage: 'init <folder>',
  summary: 'Write a working problem folder to edit',
  options: (parser) =>
    parser
      .positional('folder', { type: 'string', demandOption: true, describe: 'A new folder' })
      .options({ from: text('The problem to start from (default: eight)') }),
  async run({ folder, from }) {
    const { initProblem } = await import('../../workflows/init.ts');
    const { quote } = await import('shlex');
    await initProblem(folder, from);
    // A bare name could be taken for a bundled problem's.
    const path = quote(/[/\\]/.test(folder) ? folder : `./${folder}`);
    await print(
      printable(`Wrote ${folder}. Edit problem.json and statement.md there, then run: tilejudge verify ${path}\n`),
    );
    return EXIT.ok;
  },
});
