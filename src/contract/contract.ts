import type { FromSchema } from 'json-schema-to-ts';
import type { Format } from './format.ts';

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
    maxMoves: { type: 'integer', minimum: 0, description: 'Give the most moves that a path may have.' },
  },
} as const;

export type Rules = FromSchema<typeof rulesSchema>;

/** All that it takes to check an output. */
export interface Contract extends Format {
  readonly rules: Rules;
}
