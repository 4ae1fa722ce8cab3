// How the options of core/options.ts are typed on the command line.

import type { Argv, Options } from 'yargs';
import { InputError, type OptionNamer } from '../core/errors.ts';
import type { OptionSchema } from '../core/options.ts';
import { quoted } from '../core/wording.ts';

export function flagNameOf(option: string): string {
  return option === 'tests' ? 'test' : option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

export const nameFlag: OptionNamer = (option, value) =>
  `${option === 'problem' ? '-p' : `--${flagNameOf(option)}`}${value === undefined ? '' : ` ${value}`}`;

interface Valued<T> {
  readonly type: 'string';
  readonly describe: string;
  readonly requiresArg: true;
  readonly coerce: (value: string | string[]) => T;
}

/** If it is repeated, the last counts. */
function valued<T>(describe: string, read: (text: string) => T): Valued<T> {
  return { type: 'string', describe, requiresArg: true, coerce: (value) => read(String([value].flat().at(-1))) };
}

export function textFlag(describe: string): Valued<string> {
  return valued(describe, (value) => value);
}

export function listFlag(describe: string): Valued<string[]> {
  return { ...textFlag(describe), coerce: (value) => [value].flat() };
}

export function switchFlag(describe: string): { type: 'boolean'; describe: string } {
  return { type: 'boolean', describe };
}

/** For a word that only the command line has. `label` is how the user gave it. */
export function choiceFlag<T extends string>(label: string, describe: string, allowed: readonly T[]): Valued<T> {
  return valued(`${describe}: ${allowed.join(', ')}`, (value) => {
    const chosen = allowed.find((choice) => choice === value.toLowerCase());
    if (!chosen) throw new InputError(`${label} cannot be ${quoted(value)}. Use ${allowed.join(', ')}.`);
    return chosen;
  });
}

export const JSON_FLAG = { json: switchFlag('Print JSON') };

/** It only reads the text. What is no number stays text, for the check to refuse. */
export function flagFor({ type, description, enum: choices }: OptionSchema): Options {
  if (choices) return valued(`${description}: ${choices.join(', ')}`, (value) => value.toLowerCase());
  if (type === 'boolean') return switchFlag(description);
  if (type[0] === 'boolean') {
    const coerce = (value: string | string[]): true | string[] => [value].flat().includes('') || [value].flat();
    return { type: 'string', describe: description, coerce };
  }
  if (type === 'array') return listFlag(description);
  if (type !== 'number' && type !== 'integer') return textFlag(description);
  return valued(description, (value) => (value.trim() === '' || Number.isNaN(Number(value)) ? value : Number(value)));
}

/** For a command about one student in a grading folder. */
export function withStudentArguments(parser: Argv): Argv<{ folder: string; student: string; json?: boolean }> {
  return parser
    .positional('folder', { type: 'string', demandOption: true, describe: 'The --out of grade' })
    .positional('student', { type: 'string', demandOption: true, describe: 'A name or an id from grades.csv' })
    .options(JSON_FLAG);
}
