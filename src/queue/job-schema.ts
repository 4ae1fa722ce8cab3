import type { FromSchema } from 'json-schema-to-ts';
import { LIMIT_OPTIONS } from '../core/options.ts';
import type { Test } from '../problem/test-set.ts';
import { type Findings, findingsSchema } from '../results/report-schema.ts';

const text = { type: 'string' } as const;
const texts = { type: 'array', items: text } as const;
/** Relative, with no way out of the build's folder. */
const path = { type: 'string', pattern: '^(?![/\\\\]|\\w:|(.*[/\\\\])?\\.\\.([/\\\\]|$))[^\\0]+$' } as const;
const placeholders = { type: 'object', additionalProperties: { anyOf: [text, texts] } } as const;

const board = {
  type: 'object',
  additionalProperties: false,
  required: ['rows', 'columns', 'tiles'],
  properties: {
    rows: { type: 'integer', minimum: 2, maximum: 10 },
    columns: { type: 'integer', minimum: 2, maximum: 10 },
    tiles: { type: 'array', items: { type: 'integer' } },
  },
} as const;

const moves = { type: 'string', pattern: '^[udlr]*$' } as const;
const variant = <const Properties extends object>(properties: Properties) =>
  ({ type: 'object', additionalProperties: false, required: Object.keys(properties), properties }) as const;
const reference = {
  anyOf: [
    variant({ kind: { const: 'unsolvable' } }),
    variant({ kind: { const: 'optimal' }, moves }),
    variant({ kind: { const: 'bounded' }, moves, lowerBound: { type: 'integer' } }),
  ],
} as const;

const solvedTask = {
  type: 'object',
  additionalProperties: false,
  required: ['start', 'goal', 'reference'],
  properties: { start: board, goal: board, reference },
} as const;

/** A job names its language and brings no toolchain, so it cannot make a worker run anything unconfined. */
export const jobSchema = {
  type: 'object',
  additionalProperties: false,
  required: [
    'replyTo',
    'language',
    'files',
    'entry',
    'sources',
    'includes',
    'used',
    'main',
    'startFolder',
    'imports',
    'values',
    'libraries',
    'problem',
    'tests',
  ],
  properties: {
    replyTo: { type: 'string', pattern: '^[0-9a-f]{32}$' },
    language: {
      type: 'object',
      additionalProperties: false,
      required: ['id'],
      properties: {
        id: text,
        timeFactor: { type: 'number', exclusiveMinimum: 0, maximum: 100 },
        memoryAllowanceMb: { type: 'number', minimum: 0, maximum: 4096 },
      },
    },
    files: {
      type: 'array',
      items: {
        type: 'object',
        additionalProperties: false,
        required: ['path', 'base64'],
        properties: { path, base64: text },
      },
    },
    entry: path,
    driver: path,
    isCalled: { type: 'boolean' },
    sources: { type: 'array', items: path },
    includes: texts,
    used: texts,
    main: text,
    startFolder: path,
    imports: texts,
    values: placeholders,
    libraries: { type: 'array', items: placeholders },
    problem: { type: 'object' },
    tests: {
      type: 'array',
      minItems: 1,
      items: {
        type: 'object',
        additionalProperties: false,
        required: ['id', 'group', 'cases'],
        properties: { id: text, group: text, cases: { type: 'array', minItems: 1, items: solvedTask } },
      },
    },
    ...LIMIT_OPTIONS,
  },
} as const;

/** Findings, with the identity of the toolchain that gave them, or else why there are none. */
export const replySchema = {
  type: 'object',
  additionalProperties: false,
  required: ['jobId'],
  properties: { jobId: text, findings: findingsSchema, toolchain: text, failure: text },
} as const;

export type JobData = Omit<FromSchema<typeof jobSchema>, 'tests'> & { tests: readonly Omit<Test, 'input'>[] };
export type Reply = Omit<FromSchema<typeof replySchema>, 'findings'> & { findings?: Findings };

export function repliesKey(replyTo: string): string {
  return `tilejudge:replies:${replyTo}`;
}
