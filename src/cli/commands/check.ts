import { defineCommand } from '../command.ts';
import { JSON_OPTION, PROBLEM_OPTIONS, SOLVER_OPTIONS } from '../options.ts';

export const checkCommand = defineCommand({
  usage: 'check <input> <output>',
  summary: "Check a program's output against its input",
  options: (parser) =>
    parser
      .positional('input', { type: 'string', demandOption: true, describe: 'The file that the program read' })
      .positional('output', { type: 'string', demandOption: true, describe: 'The file that it wrote' })
      .options({ ...PROBLEM_OPTIONS, ...SOLVER_OPTIONS, ...JSON_OPTION }),
  async run(flags) {
    const { runCheck } = await import('../run-check.ts');
    return runCheck(flags.input, flags.output, flags);
  },
});
