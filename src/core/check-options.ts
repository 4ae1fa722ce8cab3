import type { ErrorObject } from 'ajv';
import { InputError } from './errors.ts';
import { type CommandName, OPTIONS, type OptionName, type OptionSchema, type OptionsOf } from './options.ts';
import { validateOptions } from './options.validator.ts';
import { grouped, quoted } from './wording.ts';

const TYPE_NAMES: Readonly<Record<string, string>> = {
  string: 'a string',
  number: 'a number',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
};

function remedyFor({ type, enum: choices, minimum, maximum = 0 }: OptionSchema): string {
  if (choices) return `Use ${choices.join(', ')}.`;
  if (minimum !== undefined)
    return `Give a ${type === 'integer' ? 'whole ' : ''}number from ${minimum} to ${grouped(maximum)}.`;
  const types = type === 'array' ? ['a list of strings'] : [type].flat().map((name) => TYPE_NAMES[name]);
  return `Give ${types.join(' or ')}.`;
}

/** Holds the command line and a caller without types to the same table: a mistyped option must not pass unnoticed. */
export function checkOptions<Command extends CommandName>(command: Command, given: object): OptionsOf<Command> {
  if (!validateOptions({ [command]: given })) {
    const schemas: Readonly<Record<string, OptionSchema>> = OPTIONS[command];
    const [{ instancePath, params, data }] = validateOptions.errors as ErrorObject[];
    const [, , option] = instancePath.split('/');
    if (option === undefined) {
      const known = Object.keys(schemas).sort().join(', ');
      throw new InputError(`There is no option ${quoted(params.additionalProperty)}. Use ${known}.`);
    }
    throw new InputError(
      (nameOption) =>
        `${nameOption(option as OptionName)} cannot be ${quoted(String(data))}. ${remedyFor(schemas[option])}`,
    );
  }
  const seed = 'seed' in given && given.seed !== undefined && { seed: String(given.seed) };
  return { ...given, ...seed } as OptionsOf<Command>;
}
