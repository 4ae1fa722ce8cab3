import type { FromSchema } from 'json-schema-to-ts';

const args = {
  type: 'array',
  items: { type: 'string' },
  description: 'Give a list of templates, one for each.',
} as const;
const stdin = { type: 'string', description: 'Give a template, with \\n at the end of each line.' } as const;
const expressions = {
  type: ['string', 'array'],
  items: { type: 'string' },
  minItems: 1,
  description: 'Give a call such as "solve({tiles})", or a list of calls of which the first that is defined counts.',
} as const;

const waySchema = { type: 'object', additionalProperties: false, properties: { args, stdin } } as const;

export const callSchema = {
  type: 'object',
  description: 'How the program is called, where that is not with the input on standard input.',
  additionalProperties: false,
  properties: {
    args,
    stdin,
    files: {
      type: 'object',
      description: 'The templates of files, by name. A name with * stands for all such names that the program uses.',
      propertyNames: { type: 'string', pattern: '^(?!\\.\\.?$)[^/\\\\]+$', description: 'Give a name with no folder.' },
      additionalProperties: { type: 'string' },
    },
    with: {
      type: 'object',
      description: 'More placeholders for the templates, such as an algorithm that each group names.',
      additionalProperties: { type: 'string' },
    },
    otherwise: {
      type: 'array',
      maxItems: 30,
      description: 'Other ways to call it. The first that solves an easy board is used.',
      items: waySchema,
    },
    anyExitCode: { type: 'boolean', description: 'A right answer stands even if the program then fails.' },
    function: expressions,
    also: {
      type: 'object',
      description: 'More calls, for the count of moves, for whether it is solvable, or for a figure.',
      additionalProperties: expressions,
    },
    show: { type: 'string', pattern: '^\\w+$', description: 'Give the method that turns an object into its tiles.' },
    optional: { type: 'boolean', description: 'A submission that does not define the function passes.' },
    orProgram: { type: 'boolean', description: 'A submission that defines no such function is run as a program.' },
  },
} as const;

export type Call = FromSchema<typeof callSchema>;
export type Way = FromSchema<typeof waySchema>;
