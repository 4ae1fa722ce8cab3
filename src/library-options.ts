import { InputError } from './errors.ts';
import { inRange, type NumericOption } from './ranges.ts';
import { ISOLATION_LEVELS } from './sandbox/types.ts';
import { ALGORITHMS } from './solver/solution.ts';
import { quoted } from './wording.ts';

/** Throws an InputError unless `value` suits the argument or option `name`. */
type Rule = (value: unknown, name: string) => void;

/** A rule for every option of a call. The compiler sees to it that none is missing. */
export type Rules<Options> = Readonly<Record<keyof Options, Rule>>;

function rule(what: string, fits: (value: unknown) => boolean): Rule {
  return (value, name) => {
    if (!fits(value)) throw new InputError(`${name} must be ${what}.`);
  };
}

function oneOf(choices: readonly unknown[]): Rule {
  return rule(`one of ${choices.join(', ')}`, (value) => choices.includes(value));
}

const isText = (value: unknown): boolean => typeof value === 'string';
const isObject = (value: unknown): boolean => typeof value === 'object' && value !== null;
const isTexts = (value: unknown): boolean => Array.isArray(value) && value.every(isText);

export const text: Rule = rule('a string', isText);
export const paths: Rule = rule('a path or a list of paths', (value) => isText(value) || isTexts(value));
const texts = rule('a list of strings', isTexts);
const flag = rule('true or false', (value) => typeof value === 'boolean');
const textOrNumber = rule('a string or a number', (value) => isText(value) || typeof value === 'number');
const number: Rule = (value, name) => void inRange(name as NumericOption, value, name);

const RUNNING = {
  jobs: number,
  signal: rule('an AbortSignal', (value) => value instanceof AbortSignal),
  onProgress: rule('a function', (value) => typeof value === 'function'),
};
const SOLVER = { ...RUNNING, algorithm: oneOf(ALGORITHMS), maxNodes: number };
const PROBLEM = { problem: text, requireShortest: flag };
const ENTRY = { entry: text, language: text };
const JUDGING = {
  ...PROBLEM,
  ...RUNNING,
  seed: textOrNumber,
  isolation: oneOf(['auto', ...ISOLATION_LEVELS]),
  maxNodes: number,
  timeLimit: number,
  memoryLimit: number,
};
const SOLVE = { ...SOLVER, size: text, goal: rule('a board', (value) => isText(value) || isObject(value)) };

export const RULES = {
  solve: SOLVE,
  generate: { ...SOLVE, count: number, seed: textOrNumber, unsolvable: number, depth: textOrNumber },
  check: { ...PROBLEM, ...SOLVER },
  judge: {
    ...JUDGING,
    ...ENTRY,
    boards: rule('a path or a list of boards', (value) => isText(value) || Array.isArray(value)),
    tests: texts,
    failFast: flag,
    baseline: rule('a report or its path', (value) => isText(value) || isObject(value)),
  },
  stress: { ...JUDGING, ...ENTRY, exhaustive: flag, time: number, count: number },
  grade: { ...JUDGING, out: text, roster: text, entry: texts, redis: text, wait: number },
};

/** Holds a caller without types to what the command line would accept: a mistyped option must not pass unnoticed. */
export function checked<Options extends { signal?: AbortSignal; seed?: string }>(
  options: Options,
  rules: Rules<Omit<Options, 'spareUser'>>,
): Options {
  rule('an object', isObject)(options, 'The options');
  for (const [name, value] of Object.entries(options)) {
    if (!Object.hasOwn(rules, name))
      throw new InputError(`There is no option ${quoted(name)}. Use ${Object.keys(rules).sort().join(', ')}.`);
    if (value !== undefined) rules[name as keyof typeof rules](value, name);
  }
  options.signal?.throwIfAborted();
  return options.seed === undefined ? options : { ...options, seed: String(options.seed) };
}
