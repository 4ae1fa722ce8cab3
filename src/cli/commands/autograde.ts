import { InputError } from '../../core/errors.ts';
import { quoted } from '../../core/wording.ts';
import { renderTerminal } from '../../report/terminal.ts';
import { defineCommand } from '../command.ts';
import { EXIT } from '../exit.ts';
import { print } from '../output.ts';

const MAX_SECONDS = 24 * 60 * 60;

/** What an exported run_autograder calls. The help leaves it out, since it relies on that script's permissions. */
export const autogradeCommand = defineCommand({
  name: 'autograde',
  usage: '<root> <seconds>',
  configure: (parser) =>
    parser
      .positional('root', { type: 'string', demandOption: true })
      .positional('seconds', { type: 'string', demandOption: true }),
  async run({ signal }, { root, seconds: typed }) {
    const seconds = Number(typed);
    if (!(seconds > 0 && seconds <= MAX_SECONDS))
      throw new InputError(`run_autograder sets seconds to ${quoted(typed)}. Give a number up to ${MAX_SECONDS}.`);
    const { autograde } = await import('../../interop/gradescope/autograde.ts');
    const report = await autograde(root, seconds, signal);
    // Gradescope shows standard output to the staff alone.
    await print(renderTerminal({ ...report, seed: 'withheld' }));
    return report.submissions[0].verdict === 'JE' ? EXIT.judgeError : EXIT.ok;
  },
});
