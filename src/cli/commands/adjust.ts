import { renderJson } from '../../report/json.ts';
import { renderAdjustment } from '../../report/terminal-class.ts';
import { defineCommand } from '../command.ts';
import { EXIT } from '../exit.ts';
import { withStudentArguments } from '../flags.ts';
import { print } from '../output.ts';

export const adjustCommand = defineCommand({
  name: 'adjust',
  usage: '<folder> <student>',
  summary: 'Record a decision about one student, in a grading folder',
  configure: withStudentArguments,
  async run(options, { folder, student, json }) {
    const { adjust } = await import('../../grading/adjust.ts');
    const result = await adjust(folder, student, options);
    await print(json ? renderJson(result.report) : renderAdjustment(result, folder));
    return EXIT.ok;
  },
});
