import { defineCommand } from '../command.ts';
import { JSON_OPTION, SANDBOX_OPTIONS, SEED_OPTION } from '../options.ts';

export const verifyCommand = defineCommand({
  usage: 'verify [problem]',
  summary: "Check a problem's file, samples and time limit",
  options: (parser) =>
    parser
      .positional('problem', { type: 'string', alias: 'p', describe: 'A bundled name or a path (default: eight)' })
      .options({ ...SEED_OPTION, ...SANDBOX_OPTIONS, ...JSON_OPTION }),
  async run(flags) {
    const { runVerify } = await import('../run-verify.ts');
    return runVerify(flags);
  },
});
