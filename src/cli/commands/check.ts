import { InputError, JudgeError, messageOf } from '../../errors.ts';
import { quoted } from '../../wording.ts';
import { defineCommand } from '../command.ts';
import { choice, JSON_OPTION, PROBLEM_OPTIONS, SOLVER_OPTIONS } from '../options.ts';

const PROTOCOL_NAMES = ['kattis', 'testlib', 'oj'] as const;

export const checkCommand = defineCommand({
  usage: 'check <input> <output> [more..]',
  summary: "Check a program's output against its input",
  options: (parser) =>
    parser
      .positional('input', { type: 'string', demandOption: true, describe: 'The file that the program read' })
      .positional('output', { type: 'string', demandOption: true, describe: 'The file that it wrote' })
      .positional('more', { type: 'string', array: true, describe: 'Only with --protocol' })
      .options({
        ...PROBLEM_OPTIONS,
        ...SOLVER_OPTIONS,
        ...JSON_OPTION,
        protocol: {
          ...choice('protocol', "Use another judge's arguments and exit codes", PROTOCOL_NAMES),
          conflicts: 'json',
        },
      })
      .epilogue(
        'kattis: input answer feedback_dir < output\ntestlib: input output answer [report]\noj: input output [answer]',
      )
      .fail((message, error) => {
        // Our code for bad usage is testlib's for a badly formed output, which would blame the program.
        const isProtocol = parser.parsed && parser.parsed.argv.protocol !== undefined;
        if (isProtocol) throw new JudgeError(message || messageOf(error));
      }),
  async run(flags) {
    const { input, output, more = [], protocol } = flags;
    if (protocol) {
      const { runProtocol } = await import('../run-protocol.ts');
      return runProtocol(protocol, [input, output, ...more], flags);
    }
    if (more.length > 0) {
      throw new InputError(`check takes two files, but ${quoted(more[0])} is a third. Remove it, or give --protocol.`);
    }
    const { runCheck } = await import('../run-check.ts');
    return runCheck(input, output, flags);
  },
});
