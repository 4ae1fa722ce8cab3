import type { FromSchema } from 'json-schema-to-ts';

export const inputFormatSchema = {
  type: 'object',
  description: 'How boards are written for the program.',
  additionalProperties: false,
  default: {},
  properties: {
    layout: {
      enum: ['line', 'grid', 'compact'],
      default: 'line',
      description: 'line: all tiles on one line. grid: a line a row. compact: one line with no spaces.',
    },
    blank: {
      enum: ['x', 'X', '0', '_', '*', 'b', 'B', '-', '.'],
      default: 'x',
      description: 'The symbol for the blank.',
    },
    cases: {
      enum: ['single', 'until-end', 'counted'],
      default: 'single',
      description: 'One board, boards until the input ends, or their number and then the boards.',
    },
    blankLines: {
      type: 'boolean',
      default: false,
      description: 'An empty line goes between cases, and after the count.',
    },
    sizeLine: { type: 'boolean', default: false, description: 'A line with the size goes before each board.' },
    withGoal: { type: 'boolean', default: false, description: 'Each board is followed by a goal of its own.' },
    via: {
      enum: ['stdin', 'file'],
      default: 'stdin',
      description: 'file: the program also gets the name of a file with the input, as its argument.',
    },
  },
} as const;

const oneLine = { type: 'string', pattern: '^(\\S.*)?$', maxLength: 200 } as const;

export const NOTATIONS = ['words', 'letters', 'boards', 'tiles', 'cells'] as const;

export const labelsSchema = {
  type: ['string', 'integer', 'array'],
  items: { type: ['string', 'integer'], pattern: '\\S', minimum: 1 },
  pattern: '\\S',
  minimum: 1,
  description: 'Give the words beside the value, or n for the nth line that is only a number, or a list of those.',
} as const;

export const outputFormatSchema = {
  type: 'object',
  description: 'What the program must print.',
  additionalProperties: false,
  default: {},
  properties: {
    answer: {
      enum: ['moves', 'count', 'count-and-moves', 'boards'],
      default: 'moves',
      description: 'The moves; their number; both, on two lines; or their number and then every board on the way.',
    },
    letters: {
      type: 'string',
      pattern: '^(?!.*(.).*\\1)[!-~]{4}$',
      default: 'udlr',
      description: 'Give four different letters, for moving the blank up, down, left and right.',
    },
    unsolvable: {
      type: ['string', 'null'],
      pattern: '^\\S(.*\\S)?$',
      maxLength: 200,
      default: 'unsolvable',
      description: 'Give the line to print for an unsolvable board, or null if there are none.',
    },
    casePrefix: {
      ...oneLine,
      default: '',
      description: 'Give the text that starts each answer. {case} counts from 1.',
    },
    countPrefix: { ...oneLine, default: '', description: 'Give the text that goes before a count.' },
    blankLines: { type: 'boolean', default: false, description: 'An empty line goes between answers.' },
    from: {
      type: 'string',
      pattern: '^[^/\\\\]+$',
      description: 'Give stdout, result for what a function returns, the name of a file, or * for any file it writes.',
    },
    reading: {
      enum: ['exact', 'free'],
      description: 'exact: the answer and nothing else. free: the answer may stand among other text.',
    },
    notation: {
      type: 'array',
      minItems: 1,
      items: { enum: NOTATIONS },
      description: 'Give a list of the ways in which a free text may write a path.',
    },
    words: {
      type: 'array',
      minItems: 4,
      maxItems: 4,
      uniqueItems: true,
      items: { type: 'string', pattern: '^\\p{L}+$' },
      description: 'Give four different words, for moving the blank up, down, left and right.',
    },
    labels: {
      type: 'object',
      description: 'What a free text calls the parts of its answer.',
      additionalProperties: false,
      properties: { path: labelsSchema, count: labelsSchema, manhattan: labelsSchema },
    },
  },
} as const;

export type InputFormat = FromSchema<typeof inputFormatSchema>;
export type OutputFormat = FromSchema<typeof outputFormatSchema>;

export type Labels = FromSchema<typeof labelsSchema>;
export type Notation = (typeof NOTATIONS)[number];

export interface Format {
  readonly input: InputFormat;
  readonly output: OutputFormat;
}
