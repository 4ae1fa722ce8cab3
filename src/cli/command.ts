import type { ArgumentsCamelCase, Argv } from 'yargs';
import { checkOptions } from '../core/check-options.ts';
import type { OptionNamer } from '../core/errors.ts';
import { type CommandName, OPTIONS, type OptionSchema, type OptionsOf } from '../core/options.ts';
import { interrupted } from './exit.ts';
import { flagFor, flagNameOf, nameFlag } from './flags.ts';

/** A command's options, checked, with what its function needs to know of its caller. */
export type CommandOptions<Name extends CommandName> = OptionsOf<Name> & {
  readonly signal: AbortSignal;
  readonly nameOption: OptionNamer;
};

interface Definition<Name extends CommandName, Needed extends keyof OptionsOf<Name>, Flags> {
  /** Its options are those under this name in core/options.ts. */
  readonly name: Name;
  readonly usage?: string;
  /** With none, the help leaves the command out. */
  readonly summary?: string;
  readonly required?: readonly Needed[];
  /** Adds the positional arguments, and the flags that only the command line has. */
  readonly configure: (parser: Argv) => Argv<Flags>;
  /** Returns the exit code. It imports what is slow to load itself, which keeps start-up short. */
  readonly run: (
    options: CommandOptions<Name> & Required<Pick<OptionsOf<Name>, Needed>>,
    flags: ArgumentsCamelCase<Flags>,
  ) => Promise<number>;
}

export type Command = (parser: Argv) => Argv;

export function defineCommand<Name extends CommandName, Flags, Needed extends keyof OptionsOf<Name> = never>(
  definition: Definition<Name, Needed, Flags>,
): Command {
  const { name, usage = '', summary = false, required = [], configure, run } = definition;
  const schemas: [string, OptionSchema][] = Object.entries(OPTIONS[name]);
  const optionsIn = (flags: Record<string, unknown>): OptionsOf<Name> =>
    checkOptions(name, Object.fromEntries(schemas.map(([option]) => [option, flags[flagNameOf(option)]])));
  const build = (parser: Argv): Argv<Flags> => {
    for (const [option, schema] of schemas) {
      const demandOption = required.some((needed) => needed === option);
      parser.option(flagNameOf(option), {
        ...flagFor(schema),
        demandOption,
        ...(option === 'problem' && { alias: 'p' }),
      });
    }
    // Checked while parsing, so that a command's own handling of bad usage covers a bad value too.
    return configure(parser.check(optionsIn));
  };
  const handle = async (flags: ArgumentsCamelCase<Flags>): Promise<void> => {
    const options = { ...optionsIn(flags), signal: interrupted, nameOption: nameFlag };
    const code = await run(options as Parameters<typeof run>[0], flags);
    process.exitCode ??= code;
  };
  return (parser) => parser.command(`${name} ${usage}`.trim(), summary as string, build, handle);
}
