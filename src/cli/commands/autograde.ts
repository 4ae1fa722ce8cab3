import type { Command } from '../command.ts';
import { interrupted } from '../exit.ts';

/** What an exported run_autograder calls. The help leaves it out, since it relies on that script's permissions. */
export const autogradeCommand: Command = (parser) =>
  parser.command(
    'autograde <root>',
    false,
    (own) =>
      own
        .positional('root', { type: 'string', demandOption: true })
        .option('seconds', { type: 'string', demandOption: true }),
    async ({ root, seconds }) => {
      const { runAutograde } = await import('../run-autograde.ts');
      const code = await runAutograde(root, seconds, interrupted);
      process.exitCode ??= code;
    },
  );
