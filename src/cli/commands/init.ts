import { quote } from 'shlex';
import { printable } from '../../core/wording.ts';
import { defineCommand } from '../command.ts';
import { EXIT } from '../exit.ts';
import { print } from '../output.ts';

export const initCommand = defineCommand({
  name: 'init',
  usage: '<folder>',
  summary: 'Write a working problem folder to edit',
  configure: (parser) => parser.positional('folder', { type: 'string', demandOption: true, describe: 'A new folder' }),
  async run({ from }, { folder }) {
    const { initProblem } = await import('../../authoring/init.ts');
    await initProblem(folder, from);
    // A bare name could be taken for a bundled problem's.
    const path = quote(/[/\\]/.test(folder) ? folder : `./${folder}`);
    await print(
      printable(`Wrote ${folder}. Edit problem.json and statement.md there, then run: tilejudge verify ${path}\n`),
    );
    return EXIT.ok;
  },
});
