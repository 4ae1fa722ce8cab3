import { quote } from 'shlex';
import { InputError } from '../../core/errors.ts';
import { printable } from '../../core/wording.ts';
import { defineCommand } from '../command.ts';
import { EXIT } from '../exit.ts';
import { print } from '../output.ts';

export const initCommand = defineCommand({
  name: 'init',
  usage: '<folder>',
  summary: 'Write a working problem folder to edit',
  configure: (parser) => parser.positional('folder', { type: 'string', demandOption: true, describe: 'A new folder' }),
  async run(options, { folder }) {
    const { from, like } = options;
    if (from !== undefined && like !== undefined) throw new InputError('Give --from or --like, and not both.');
    if (like === undefined) {
      await (await import('../../authoring/init.ts')).initProblem(folder, from);
    } else {
      const findings = await (await import('../../authoring/like/like.ts')).initLike(folder, like, options);
      await print(printable(`${like}:\n${findings.map((line) => `  ${line}\n`).join('')}`));
    }
    // A bare name could be taken for a bundled problem's.
    const path = quote(/[/\\]/.test(folder) ? folder : `./${folder}`);
    await print(
      printable(`Wrote ${folder}. Edit problem.json and statement.md there, then run: tilejudge verify ${path}\n`),
    );
    return EXIT.ok;
  },
});
