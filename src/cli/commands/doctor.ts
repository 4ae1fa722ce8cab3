import { defineCommand } from '../command.ts';
import { JSON_OPTION, SANDBOX_OPTIONS } from '../options.ts';

export const doctorCommand = defineCommand({
  usage: 'doctor',
  summary: 'Self-test the isolation and each language',
  options: (parser) => parser.options({ ...SANDBOX_OPTIONS, ...JSON_OPTION }),
  async run(flags) {
    const { runDoctor } = await import('../run-doctor.ts');
    return runDoctor(flags);
  },
});
