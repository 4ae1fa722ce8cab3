// What a source defines, by reading it.

import { remembered } from '../../platform/remembered.ts';
import type { Source } from '../entry/source.ts';
import type { Language } from '../language-schema.ts';

export interface Definition {
  readonly name: string;
  /** As written. Undefined for what is no function. */
  readonly parameters?: string;
  /** Where it starts in the source's code. */
  readonly index: number;
}

const NOT_A_NAME = /^(if|for|while|switch|catch|synchronized|function|return|sizeof)$/;
const TYPE = /\b(?:class|struct|interface|enum|record)\s+(?<name>\w+)(?=[^;{}()]{0,200}[{(])/g;
const PARAMETERS = String.raw`\((?<parameters>[^;{}()]{0,500})\)`;
const TYPED_FUNCTION = new RegExp(
  String.raw`(?<!\bnew\s{1,9}|[\w.])(?<name>\w{1,100})\s{0,20}${PARAMETERS}[\w\s,.:<>&*-]{0,100}\{`,
  'g',
);

const ASSIGNMENT = String.raw`(?<![\w$])(?<name>[\w$]{1,100})\s{0,9}(?::[^;=\n]{0,200})?[=:]\s{0,9}(?:async\s)?`;
/** A function, an arrow function with or without brackets, or a class. */
const ASSIGNED_VALUES = [
  String.raw`function\*?\s{0,9}[\w$]{0,100}${PARAMETERS}`,
  `${PARAMETERS}[^;={}]{0,200}=>`,
  String.raw`(?<parameters>[\w$]{1,100})\s{0,9}=>`,
  String.raw`class\b`,
];

const PATTERNS: Partial<Record<NonNullable<Language['family']>, readonly RegExp[]>> = {
  python: [
    /^[ \t]*(?:async[ \t]+)?def[ \t]+(?<name>\w+)[ \t]*\((?<parameters>[^()]{0,500})/gm,
    /^[ \t]*class[ \t]+(?<name>\w+)/gm,
    /^(?<name>\w+)[ \t]*=(?!=)/gm,
  ],
  java: [TYPE, TYPED_FUNCTION],
  c: [TYPE, TYPED_FUNCTION],
  node: [
    TYPE,
    new RegExp(String.raw`(?<![\w.$])(?<name>[\w$]{1,100})\s{0,20}${PARAMETERS}\s{0,20}(?::[^;{}=]{0,200})?\{`, 'g'),
    ...ASSIGNED_VALUES.map((value) => new RegExp(ASSIGNMENT + value, 'g')),
  ],
};

/** Whether a bundled driver can call code in this language. A header counts as C++. */
export function isCallable(language: Language | undefined): boolean {
  const { family = 'none', extensions = [], called } = language ?? {};
  return (
    family === 'python' ||
    family === 'java' ||
    extensions.includes('.cpp') ||
    (family === 'node' && called !== undefined)
  );
}

export const definitionsIn = remembered(({ language, code }: Source): Definition[] =>
  (PATTERNS[language?.family ?? 'c'] ?? [])
    .flatMap((pattern) => [...code.matchAll(pattern)])
    .map(({ groups: { name, parameters } = {}, index }) => ({ name, parameters, index }))
    .filter(({ name }) => !NOT_A_NAME.test(name)),
);

export function defines(source: Source, name: string): boolean {
  return source.code.includes(name) && definitionsIn(source).some((definition) => definition.name === name);
}
