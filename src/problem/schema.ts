import type { FromSchema } from 'json-schema-to-ts';
import { callSchema } from '../contract/call/schema.ts';
import { creditSchema, figuresSchema, nodesSchema, QUESTIONS, type Rules, rulesSchema } from '../contract/contract.ts';
import { inputFormatSchema, type OutputFormat, outputFormatSchema } from '../contract/format.ts';
import { LIMIT_OPTIONS } from '../core/options.ts';

export const MAX_BOARDS = 1_000_000;

const size = { type: 'string', description: 'Give rows x columns, such as "3x3".' } as const;
const board = {
  type: ['string', 'array'],
  items: { type: ['integer', 'string', 'array'], items: { type: ['integer', 'string'] } },
  description: 'Give the tiles in row order, with x or 0 for the blank.',
} as const;
const timeSeconds = {
  type: 'number',
  exclusiveMinimum: 0,
  maximum: LIMIT_OPTIONS.timeLimit.maximum,
  description: 'Give the CPU seconds for one test.',
} as const;
const memoryMb = {
  type: 'number',
  minimum: 1,
  maximum: LIMIT_OPTIONS.memoryLimit.maximum,
  description: 'Give the megabytes of resident memory.',
} as const;

const sourceSchema = {
  type: 'object',
  additionalProperties: false,
  required: ['kind'],
  properties: {
    kind: {
      enum: [
        'fixed',
        'random',
        'unsolvable',
        'nearest',
        'each-blank',
        'each-blank-unsolvable',
        'each-depth',
        'deepest',
        'tricky',
        'near-miss',
      ],
      description: 'How the boards are chosen.',
    },
    boards: { type: 'array', minItems: 1, items: board, description: 'The boards of the kind fixed.' },
    count: { type: 'integer', minimum: 1, maximum: MAX_BOARDS, description: 'Give the number of boards to draw.' },
    depth: {
      type: ['string', 'integer'],
      description: 'Give the length of a shortest path, such as 12, or a range, such as "10..20".',
    },
  },
} as const;

const outputMb = { type: 'number', exclusiveMinimum: 0, maximum: 256 } as const;
const names = {
  type: 'array',
  items: { type: 'string', pattern: '^[\\w@./:+*-]+$', description: 'Give one name.' },
} as const;

/** A group's own keys, where what it leaves out comes from the problem and not from a default. */
function overriding({ properties, description }: { properties: object; description: string }): {
  readonly type: 'object';
} {
  const bare = Object.entries(properties).map(([key, { default: _, ...schema }]) => [key, schema]);
  const schema = { type: 'object', description, additionalProperties: false, properties: Object.fromEntries(bare) };
  return schema as { type: 'object' };
}

/** What a problem and each of its groups may both say. */
const TERMS = {
  call: callSchema,
  ask: { enum: QUESTIONS, description: 'What the program must work out. The default is a path.' },
  nodes: nodesSchema,
  credit: creditSchema,
} as const;

const groupSchema = {
  type: 'object',
  additionalProperties: false,
  required: ['name', 'points', 'boards'],
  properties: {
    name: {
      type: 'string',
      pattern: '^[A-Za-z0-9][\\w-]*$',
      maxLength: 40,
      description: 'Use letters, digits, - and _.',
    },
    description: { type: 'string' },
    points: { type: 'number', minimum: 0, maximum: 1_000_000 },
    scoring: {
      enum: ['all-or-nothing', 'per-test'],
      default: 'all-or-nothing',
      description: 'Whether the points need every test, or are shared among the tests.',
    },
    hidden: { type: 'boolean', default: false, description: "Keeps the boards and outputs off students' pages." },
    size,
    boardsPerTest: { type: 'integer', minimum: 1, default: 1, description: 'Give the number of boards in one input.' },
    boards: { type: 'array', minItems: 1, items: sourceSchema },
    ...TERMS,
    output: overriding(outputFormatSchema),
    rules: overriding(rulesSchema),
    limits: { type: 'object', additionalProperties: false, properties: { timeSeconds, memoryMb, outputMb } },
  },
} as const;

export const problemSchema = {
  $schema: 'http://json-schema.org/draft-07/schema#',
  title: 'A tilejudge problem',
  type: 'object',
  additionalProperties: false,
  required: ['name', 'board', 'groups'],
  properties: {
    $schema: { type: 'string' },
    formatVersion: { const: 1, default: 1, description: 'A later version needs a newer tilejudge.' },
    name: { type: 'string', minLength: 1, maxLength: 100 },
    title: { type: 'string', maxLength: 200 },
    board: {
      type: 'object',
      additionalProperties: false,
      required: ['size'],
      properties: {
        size,
        goal: { ...board, description: 'Give blank-last, blank-first, spiral, or the tiles in row order.' },
      },
    },
    input: inputFormatSchema,
    output: outputFormatSchema,
    rules: rulesSchema,
    ...TERMS,
    figures: figuresSchema,
    limits: {
      type: 'object',
      additionalProperties: false,
      default: {},
      properties: {
        timeSeconds: { ...timeSeconds, default: 1 },
        memoryMb: { ...memoryMb, default: 256 },
        outputMb: { ...outputMb, default: 8 },
        languages: {
          type: 'object',
          description: "Limits for single languages. A time given here replaces the language's factor.",
          default: {},
          additionalProperties: { type: 'object', additionalProperties: false, properties: { timeSeconds, memoryMb } },
        },
      },
    },
    languages: {
      type: 'object',
      description: 'How this problem builds single languages.',
      default: {},
      additionalProperties: {
        type: 'object',
        additionalProperties: false,
        properties: {
          support: {
            type: 'array',
            items: { type: 'string' },
            description: "Give files in the problem's folder, to be built with each submission.",
          },
          driver: { type: 'string', description: 'Give a support file that starts the program.' },
          driverFor: {
            type: 'string',
            description: 'Give a regular expression. Only submissions that match it get the driver.',
          },
          build: {
            type: 'array',
            minItems: 1,
            items: { type: 'string' },
            description: 'Give the one command to build with, as a list of words.',
          },
          library: { enum: ['algs4'], description: "Our stand-ins for a course's library." },
          prelude: {
            type: 'string',
            description: 'Give the imports that code with the function may take for granted.',
          },
          packages: { ...names, description: 'Give the packages that students may use, as they import them.' },
          allow: { ...names, description: 'Give all that a submission may import, beside the packages.' },
          forbid: { ...names, description: 'Give what a submission may not import.' },
        },
      },
    },
    groups: { type: 'array', minItems: 1, items: groupSchema },
  },
} as const;

export type Group = Omit<FromSchema<typeof groupSchema>, 'output' | 'rules'> & {
  output?: Partial<OutputFormat>;
  rules?: Partial<Rules>;
};
export type ProblemFile = Omit<FromSchema<typeof problemSchema>, 'groups'> & { groups: Group[] };
export type BoardSource = FromSchema<typeof sourceSchema>;
