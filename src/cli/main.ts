#!/usr/bin/env node
import yargs from 'yargs';
import { codeOf, InputError, messageOf } from '../errors.ts';
import { VERSION } from '../version.ts';
import { checkCommand } from './commands/check.ts';
import { generateCommand } from './commands/generate.ts';
import { judgeCommand } from './commands/judge.ts';
import { solveCommand } from './commands/solve.ts';
import { EXIT, handleInterrupts, interrupted } from './exit.ts';
import { warn } from './output.ts';

const COMMANDS = [judgeCommand, generateCommand, solveCommand, checkCommand];

process.stdout.on('error', (error) => {
  // A reader such as `head` has seen enough.
  if (codeOf(error) === 'EPIPE') process.exit();
  warn(`tilejudge: cannot write the result: ${messageOf(error)}`);
  process.exit(EXIT.judgeError);
});
handleInterrupts();

const parser = yargs(process.argv.slice(2))
  .scriptName('tilejudge')
  .usage('Judge sliding-puzzle solvers.\n\nUsage: $0 <command> [options]')
  .parserConfiguration({ 'parse-numbers': false, 'parse-positional-numbers': false, 'dot-notation': false })
  .detectLocale(false)
  .version(VERSION)
  .alias('h', 'help')
  .wrap(null)
  .strict()
  .demandCommand(1, 'Name a command, such as: tilejudge judge solver.cpp')
  .fail((message, error) => {
    if (!message) throw error;
    throw new InputError(
      error?.name === 'YError' && message.endsWith('.') ? message : `${message}. See tilejudge --help.`,
    );
  });

try {
  await COMMANDS.reduce((built, add) => add(built), parser).parseAsync();
} catch (error) {
  if (!interrupted.aborted) {
    warn(`tilejudge: ${error instanceof InputError ? '' : 'JE: '}${messageOf(error)}`);
    process.exitCode = error instanceof InputError ? EXIT.badInput : EXIT.judgeError;
  }
}
