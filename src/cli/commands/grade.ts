import { defineCommand } from '../command.ts';
import { JSON_OPTION, list, number, RUN_OPTIONS, SANDBOX_OPTIONS, text } from '../options.ts';

export const gradeCommand = defineCommand({
  usage: 'grade <submissions>',
  summary: 'Grade a class',
  options: (parser) =>
    parser.positional('submissions', { type: 'string', demandOption: true, describe: 'A folder or a zip' }).options({
      out: { ...text('The grading folder: new, or that of an earlier run'), demandOption: true },
      roster: text('A class list, so that students who sent nothing get a row'),
      entry: list("STUDENT=FILE: the file that starts that student's program"),
      redis: text('Have workers judge, through the Redis or Valkey server at this URL'),
      wait: number('wait', 'Seconds to wait for a missing worker or a lost Redis (default: 60)'),
      ...RUN_OPTIONS,
      seed: text("The seed of the tests (default: the folder's own secret one)"),
      ...JSON_OPTION,
    }),
  async run(flags) {
    const { runGrade } = await import('../run-grade.ts');
    return runGrade(flags.submissions, flags);
  },
});

export const appealCommand = defineCommand({
  usage: 'appeal <folder> <student>',
  summary: 'Judge one student again, from a grading folder alone',
  options: (parser) =>
    parser
      .positional('folder', { type: 'string', demandOption: true, describe: 'The --out of grade' })
      .positional('student', { type: 'string', demandOption: true, describe: 'A name or an id from grades.csv' })
      .options({ ...SANDBOX_OPTIONS, ...JSON_OPTION }),
  async run(flags) {
    const { runAppeal } = await import('../run-grade.ts');
    return runAppeal(flags.folder, flags.student, flags);
  },
});
