import { renderJson } from '../../report/json.ts';
import { renderAppeal } from '../../report/terminal-appeal.ts';
import { defineCommand } from '../command.ts';
import { exitCodeFor } from '../exit.ts';
import { withStudentArguments } from '../flags.ts';
import { print } from '../output.ts';
import { withProgress } from '../progress.ts';

export const appealCommand = defineCommand({
  name: 'appeal',
  usage: '<folder> <student>',
  summary: 'Judge one student again, from a grading folder alone',
  configure: withStudentArguments,
  async run(options, { folder, student, json }) {
    const { appeal } = await import('../../grading/appeal.ts');
    const { graded, report } = await withProgress((onProgress) => appeal(folder, student, { ...options, onProgress }));
    await print(json ? renderJson(report) : renderAppeal(graded, report, folder, options));
    return exitCodeFor(report.submissions);
  },
});
