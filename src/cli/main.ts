#!/usr/bin/env node
import yargs from 'yargs/yargs';
import { codeOf, InputError, messageOf } from '../core/errors.ts';
import { VERSION } from '../core/version.ts';
import { adjustCommand } from './commands/adjust.ts';
import { appealCommand } from './commands/appeal.ts';
import { autogradeCommand } from './commands/autograde.ts';
import { checkCommand, respellTestlibFlags } from './commands/check.ts';
import { doctorCommand } from './commands/doctor.ts';
import { exportCommand } from './commands/export.ts';
import { generateCommand } from './commands/generate.ts';
import { gradeCommand } from './commands/grade.ts';
import { initCommand } from './commands/init.ts';
import { judgeCommand } from './commands/judge.ts';
import { problemsCommand } from './commands/problems.ts';
import { solveCommand } from './commands/solve.ts';
import { stressCommand } from './commands/stress.ts';
import { tablesCommand } from './commands/tables.ts';
import { verifyCommand } from './commands/verify.ts';
import { workerCommand } from './commands/worker.ts';
import { EXIT, handleInterrupts, interrupted } from './exit.ts';
import { nameFlag } from './flags.ts';
import { warn } from './output.ts';

const COMMANDS = [
  judgeCommand,
  stressCommand,
  gradeCommand,
  appealCommand,
  adjustCommand,
  workerCommand,
  generateCommand,
  solveCommand,
  checkCommand,
  problemsCommand,
  initCommand,
  verifyCommand,
  exportCommand,
  autogradeCommand,
  tablesCommand,
  doctorCommand,
];

process.stdout.on('error', (error) => {
  // A reader such as `head` has seen enough. The exit code and the other outputs still count.
  if (codeOf(error) === 'EPIPE') return;
  warn(`tilejudge: cannot write the result: ${messageOf(error)}`);
  process.exit(EXIT.judgeError);
});
process.stderr.on('error', () => undefined);
handleInterrupts();

const parser = yargs(respellTestlibFlags(process.argv.slice(2)))
  .scriptName('tilejudge')
  .usage('Judge sliding-puzzle solvers.\n\nUsage: $0 <command> [options]')
  .parserConfiguration({ 'parse-numbers': false, 'parse-positional-numbers': false, 'dot-notation': false })
  .detectLocale(false)
  .version(VERSION)
  .alias('h', 'help')
  .wrap(process.stdout.isTTY ? Math.min(process.stdout.columns, 120) : null)
  .strict()
  .demandCommand(1, 'Name a command, such as: tilejudge judge solver.cpp')
  .fail((message, error) => {
    if (!message || error instanceof InputError) throw error;
    if (error?.name === 'YError' && message.endsWith('.')) throw new InputError(message);
    const cause = message
      .replace(/^Not enough non-option arguments.*/, 'An argument is missing')
      // A URL whose option was forgotten may hold a password.
      .replace(/:\/\/.*@/s, '://…@');
    const command =
      /^[a-z]+$/.test(process.argv[2] ?? '') && !message.includes(process.argv[2]) ? ` ${process.argv[2]}` : '';
    throw new InputError(`${cause}. See tilejudge${command} --help.`);
  });

async function main(): Promise<void> {
  await COMMANDS.reduce((built, add) => add(built), parser).parseAsync();
}

main().catch((error: unknown) => {
  if (interrupted.aborted) return;
  warn(`tilejudge: ${error instanceof InputError ? '' : 'JE: '}${messageOf(error, nameFlag)}`);
  process.exitCode = error instanceof InputError ? EXIT.badInput : EXIT.judgeError;
});
