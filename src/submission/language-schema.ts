import type { FromSchema } from 'json-schema-to-ts';

const words = { type: 'array', items: { type: 'string' } } as const;
const command = { ...words, minItems: 1, description: 'Give a program and its arguments, as a list.' } as const;
const strings = { type: 'object', additionalProperties: { type: 'string' } } as const;

const when = { type: 'string', description: 'Only for sources that match this regular expression.' } as const;

const family = {
  enum: ['c', 'java', 'go', 'python', 'node', 'rust', 'pascal'],
  description: 'Whose rules say which files belong to a program.',
} as const;

const toolSchema = {
  type: 'object',
  additionalProperties: false,
  required: ['names'],
  properties: {
    names: { ...words, minItems: 1, description: 'The first of these that is on PATH becomes {tool}.' },
    install: { type: 'string', description: 'What to install if none is.' },
    version: { ...words, description: 'The arguments that make it print its version. The default is --version.' },
    locate: {
      type: 'object',
      description: "How to see through a version manager's shim: `pattern` captures a path in what `arguments` print.",
      additionalProperties: false,
      required: ['arguments'],
      properties: { arguments: words, pattern: { type: 'string' }, append: { type: 'string' } },
    },
    readable: { ...words, description: 'More paths that it must read, absolute or from the folder above its own.' },
    inspect: {
      type: 'array',
      description:
        'Sets of arguments that make it print, a line each, paths that it must read or NAME=VALUE to run with.',
      items: words,
    },
    extras: {
      type: 'array',
      description:
        'Flags for {extras}. Each set is used if, in the sandbox, `trial` then compiles `input` to an a.out that runs.',
      items: {
        type: 'object',
        additionalProperties: false,
        required: ['flags', 'trial', 'input'],
        properties: { flags: words, trial: words, input: { type: 'string' } },
      },
    },
  },
} as const;

const build = {
  type: 'array',
  description: 'Commands to try in turn, until one succeeds.',
  items: {
    type: 'object',
    additionalProperties: false,
    required: ['command'],
    properties: {
      command,
      when,
      note: { type: 'string', description: 'What the report says when this one was needed.' },
    },
  },
} as const;

const languageSchema = {
  type: 'object',
  additionalProperties: false,
  required: ['name', 'extensions', 'run'],
  properties: {
    name: { type: 'string' },
    extensions: { type: 'array', items: { type: 'string', pattern: '^\\.\\S+$', description: 'Start it with a dot.' } },
    tool: toolSchema,
    entryPattern: { type: 'string', description: 'A regular expression that finds the start of a program.' },
    family,
    prepare: {
      type: 'object',
      description: 'Work that all builds share, done once. Its folder is {prepared}.',
      additionalProperties: false,
      required: ['files', 'command'],
      properties: {
        when,
        files: strings,
        command,
        copy: { type: 'string', description: 'A folder of it that each build gets a copy of.' },
      },
    },
    library: { ...command, description: 'The command that builds each library of a Cargo project.' },
    build,
    run: command,
    called: {
      type: 'object',
      description: 'The commands for code whose function a bundled driver calls, where they differ.',
      additionalProperties: false,
      required: ['build', 'run'],
      properties: { build, run: command },
    },
    environment: strings,
    timeFactor: { type: 'number', exclusiveMinimum: 0, maximum: 100 },
    memoryAllowanceMb: { type: 'number', minimum: 0, maximum: 4096 },
    outOfMemory: { type: 'string', description: 'A regular expression for what a program prints when it runs out.' },
    hasSystemHeap: {
      type: 'boolean',
      description: 'True if it can run out only when the kernel refuses it memory. `outOfMemory` then needs that too.',
    },
    selfTest: { type: 'string', description: 'A program that prints ok.' },
    importTest: { type: 'string', description: 'A program that imports {name} and prints ok.' },
    installAdvice: { type: 'string', description: 'How to install the library {name}.' },
    features: {
      type: 'array',
      description: 'What only some versions have. A failed program that uses one has no score if `test` fails here.',
      items: {
        type: 'object',
        additionalProperties: false,
        required: ['name', 'pattern', 'test'],
        properties: {
          name: { type: 'string', description: 'What to install.' },
          pattern: { type: 'string', description: 'Finds a use in a source. The errors must quote what it captures.' },
          test: { type: 'string', description: 'A program that uses it and prints ok.' },
        },
      },
    },
  },
} as const;

export const languagesSchema = {
  $schema: 'http://json-schema.org/draft-07/schema#',
  title: 'tilejudge languages',
  type: 'object',
  properties: { $schema: { type: 'string' } },
  additionalProperties: {
    ...languageSchema,
    required: [],
    properties: { ...languageSchema.properties, layout: { ...family, description: 'The earlier name of family.' } },
  },
} as const;

export type LanguageEntry = FromSchema<typeof languageSchema>;
/** What a user's file says of one language. */
export type StoredLanguage = Partial<LanguageEntry> & { readonly layout?: LanguageEntry['family'] };
export type ToolEntry = FromSchema<typeof toolSchema>;
export type Language = LanguageEntry & { readonly id: string };
export type Family = NonNullable<LanguageEntry['family']>;
