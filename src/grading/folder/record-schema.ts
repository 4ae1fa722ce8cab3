import type { FromSchema } from 'json-schema-to-ts';
import type { Diagnostic } from '../../core/diagnostics.ts';
import { DECISION_OPTIONS, LAYOUTS, OPTIONS } from '../../core/options.ts';
import { senderSchema } from '../sender.ts';

const text = { type: 'string' } as const;
const texts = { type: 'array', items: text } as const;
const flag = { type: 'boolean' } as const;
const number = { type: 'number' } as const;
/** It is used as a file's name. */
const key = { type: 'string', pattern: '^[^/\\\\.\\0]+$' } as const;

const handinSchema = {
  type: 'object',
  description: 'What one student or team sent last. The files are in submissions/KEY.',
  required: ['identity', 'key', 'sender', 'diagnostics'],
  additionalProperties: false,
  properties: {
    identity: text,
    key,
    sender: senderSchema,
    late: flag,
    attempts: number,
    sentAt: { ...number, description: "Orders it among its sender's other attempts." },
    submittedAt: { ...text, description: 'The time of submission, as the download wrote it.' },
    isNewerThanRoster: { ...flag, description: "It came after the roster, whose time of submission may be another's." },
    attachments: {
      type: 'array',
      description: "Each file's name in a Canvas download, and its path among the kept files.",
      items: {
        type: 'object',
        additionalProperties: false,
        required: ['name', 'path'],
        properties: { name: text, path: text },
      },
    },
    origin: { ...text, description: 'Names the path that it was given from.' },
    contents: { ...text, description: 'Names the files as they were given.' },
    replaced: { ...texts, description: 'The "ORIGIN CONTENTS" of earlier ones that another input replaced.' },
    hasFiles: flag,
    links: texts,
    diagnostics: {
      type: 'array',
      items: { type: 'object' },
      description: 'What was found when its files were taken in.',
    },
    filesId: { ...text, description: 'Names the files that are kept.' },
    sourceId: { ...text, description: 'Equal for submissions with the same source.' },
    entry: { ...text, description: 'The file that the instructor chose to start from.' },
    match: { ...text, description: "The roster's entry that the instructor chose." },
    isRemoved: flag,
  },
} as const;

const decisionSchema = {
  type: 'object',
  required: ['at', 'about'],
  additionalProperties: false,
  properties: {
    at: text,
    about: {
      type: 'object',
      description: 'All that was known of the student, by which to find their row again.',
      required: ['label', 'marks'],
      additionalProperties: false,
      properties: {
        label: text,
        marks: { ...texts, description: 'What set them apart on the roster: their entry, ids and email.' },
        handin: { ...text, description: 'The key of the submission, unless their team shares it with other rows.' },
      },
    },
    filesId: { ...text, description: 'That of the submission which it was made on.' },
    ...DECISION_OPTIONS,
  },
} as const;

const { requireShortest, timeLimit, memoryLimit, maxNodes, points, assignment, due, timeZone, latePenalty } =
  OPTIONS.grade;

const settingsSchema = {
  type: 'object',
  additionalProperties: false,
  properties: {
    problem: { ...text, description: 'A bundled name, or an absolute path.' },
    requireShortest,
    timeLimit,
    memoryLimit,
    maxNodes,
    points,
    assignment,
    due,
    timeZone,
    assumedZone: {
      ...text,
      description: "The machine's zone when a deadline was first set, so that a rerun elsewhere agrees.",
    },
    latePenalty,
    layout: { enum: LAYOUTS },
    hasMoodleTeams: { ...flag, description: 'What a Moodle layout said. It outlasts the layout of a later download.' },
  },
} as const;

export const recordSchema = {
  type: 'object',
  additionalProperties: false,
  required: ['formatVersion', 'problem', 'seed', 'earlierSeeds', 'settings', 'handins', 'removed', 'changedAt'],
  properties: {
    formatVersion: { const: 2 },
    problem: text,
    seed: text,
    earlierSeeds: texts,
    settings: settingsSchema,
    roster: {
      type: 'object',
      additionalProperties: false,
      required: ['source', 'table'],
      properties: { source: text, table: { type: 'array', minItems: 2, items: texts } },
    },
    handins: { type: 'array', items: handinSchema },
    removed: { ...texts, description: "The roster's entries whose rows were removed." },
    changedAt: {
      type: 'object',
      description:
        'When each grade for Moodle got its present value, by "PARTICIPANT GRADE" and the times of its decisions.',
      additionalProperties: text,
    },
    testsChecksum: text,
    decisions: { type: 'array', items: decisionSchema },
    sheets: {
      type: 'object',
      description: 'The fingerprint of each CSV file, as it was written.',
      propertyNames: { pattern: '^\\w+\\.csv$' },
      additionalProperties: text,
    },
  },
} as const;

export type GradeSettings = FromSchema<typeof settingsSchema>;
export type StoredDecision = FromSchema<typeof decisionSchema>;
export type StoredHandin = Omit<FromSchema<typeof handinSchema>, 'diagnostics'> & { diagnostics: Diagnostic[] };
/** With the problem, the tests and the submissions beside it, this is all that a rerun or an appeal needs. */
export type GradingRecord = Omit<FromSchema<typeof recordSchema>, 'handins'> & { handins: StoredHandin[] };

export function emptyRecord(problem: string, seed: string): GradingRecord {
  return { formatVersion: 2, problem, seed, earlierSeeds: [], settings: {}, handins: [], removed: [], changedAt: {} };
}
