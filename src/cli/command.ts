import type { ArgumentsCamelCase, Argv } from 'yargs';
import { interrupted } from './exit.ts';

interface Definition<Flags> {
  readonly usage: string;
  readonly summary: string;
  readonly options: (parser: Argv) => Argv<Flags>;
  /** Returns the exit code. It imports what it needs itself, which keeps start-up short. */
  readonly run: (flags: ArgumentsCamelCase<Flags> & { signal: AbortSignal }) => Promise<number>;
}

export type Command = (parser: Argv) => Argv;

export function defineCommand<Flags>({ usage, summary, options, run }: Definition<Flags>): Command {
  return (parser) =>
    parser.command(usage, summary, options, async (flags) => {
      const code = await run({ ...flags, signal: interrupted });
      process.exitCode ??= code;
    });
}
