import { renderJson } from '../../report/json.ts';
import { renderClassSummary } from '../../report/terminal-class.ts';
import { defineCommand } from '../command.ts';
import { EXIT } from '../exit.ts';
import { JSON_FLAG } from '../flags.ts';
import { print } from '../output.ts';
import { withProgress } from '../progress.ts';

export const gradeCommand = defineCommand({
  name: 'grade',
  usage: '[submissions]',
  summary: 'Grade a class',
  required: ['out'],
  configure: (parser) =>
    parser
      .positional('submissions', {
        type: 'string',
        describe: 'A folder, a zip or one file (default: only what the grading folder holds)',
      })
      .options(JSON_FLAG),
  async run(options, { submissions, json }) {
    const { grade } = await import('../../grading/grade.ts');
    const result = await withProgress((onProgress) => grade(submissions, { ...options, onProgress }));
    await print(json ? renderJson(result.report) : renderClassSummary(result, options.out));
    return result.report.submissions.some(({ verdict }) => verdict === 'JE') ? EXIT.judgeError : EXIT.ok;
  },
});
