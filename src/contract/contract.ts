import type { FromSchema } from 'json-schema-to-ts';
import type { Call } from './call/schema.ts';
import { type Format, type Labels, labelsSchema } from './format.ts';

export const rulesSchema = {
  type: 'object',
  description: 'Which paths are accepted.',
  additionalProperties: false,
  default: {},
  properties: {
    shortest: { type: 'boolean', default: true, description: 'The path must be a shortest one.' },
    smallest: {
      type: 'boolean',
      default: false,
      description: 'It must also be the first shortest path in alphabetical order.',
    },
    sorted: { type: 'boolean', description: 'Neighbours must come in ascending order of their tiles.' },
    maxMoves: { type: 'integer', minimum: 0, description: 'Give the most moves that a path may have.' },
  },
} as const;

export const QUESTIONS = [
  'path',
  'solvable',
  'solved',
  'manhattan',
  'misplaced',
  'size',
  'board',
  'neighbours',
  'twin',
  'all-paths',
] as const;

export const nodesSchema = {
  type: 'object',
  description: 'Holds the reported count of nodes to what a right search of this kind gives.',
  additionalProperties: false,
  required: ['search'],
  properties: {
    search: {
      enum: ['breadth-first', 'misplaced', 'manhattan'],
      description: 'Breadth-first search, which covers uniform cost, or A* with one of the two estimates.',
    },
    room: {
      type: 'number',
      minimum: 1,
      description: 'Give how many times the most that such a search expands a count may be. The default is 5.',
    },
  },
} as const;

export const figuresSchema = {
  type: 'object',
  description: 'The numbers to record from what a program reports, such as nodes, each with its labels.',
  propertyNames: { type: 'string', pattern: '^[a-z][a-z0-9 ]{0,19}$', description: 'Use a short name in lower case.' },
  additionalProperties: labelsSchema,
} as const;

const share = { type: 'number', minimum: 0, maximum: 1, description: 'Give a share from 0 to 1.' } as const;

export const creditSchema = {
  type: 'object',
  description: 'The share of its points that a test keeps, for each lapse that leaves its answer worth something.',
  additionalProperties: false,
  properties: { longer: share, format: share, nodes: share, constant: share },
} as const;

export type Rules = FromSchema<typeof rulesSchema>;
export type Question = (typeof QUESTIONS)[number];
export type NodeRule = FromSchema<typeof nodesSchema>;
export type Credit = FromSchema<typeof creditSchema>;

/** All that it takes to call a program and to check its answer. */
export interface Contract extends Format {
  readonly rules: Rules;
  readonly call?: Call;
  /** The default is `path`. */
  readonly ask?: Question;
  readonly nodes?: NodeRule;
  readonly figures?: Readonly<Record<string, Labels>>;
  readonly credit?: Credit;
}

export function asksPath({ ask = 'path' }: Contract): boolean {
  return ask === 'path';
}

/** Whether the answer may stand among other text. Only a program's path has an exact form. */
export function readsFreely(contract: Contract): boolean {
  const { reading, notation, words, labels } = contract.output;
  if (contract.call?.function || !asksPath(contract)) return true;
  return reading ? reading === 'free' : Boolean(notation ?? words ?? labels);
}
