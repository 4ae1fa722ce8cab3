import type { FromSchema } from 'json-schema-to-ts';
import { REASONS } from '../contract/check-answer.ts';
import type { Diagnostic } from '../core/diagnostics.ts';
import { COURSE_SYSTEMS, DECISION_OPTIONS, ISOLATION_LEVELS, LAYOUTS } from '../core/options.ts';

export const VERDICTS = ['AC', 'WA', 'TLE', 'MLE', 'OLE', 'RE', 'CE', 'JE', 'SKIP'] as const;

/** Ids of different kinds are never compared. `number` is a student number, and `login` a user name. */
const ID_KINDS = ['number', 'login', 'canvas', 'canvas-anonymous', 'moodle', 'moodle-group', 'brightspace'] as const;

const text = { type: 'string' } as const;
const texts = { type: 'array', items: text } as const;
const integer = { type: 'integer' } as const;
const measure = { type: ['number', 'null'], description: 'Null if it was not run, or could not be measured.' } as const;

const evidenceSchema = {
  type: 'object',
  description: 'The board that decided a test, and what the program did with it. Moves are in udlr.',
  additionalProperties: false,
  required: ['size', 'board', 'goal', 'shortest'],
  properties: {
    size: text,
    board: text,
    goal: text,
    case: { ...integer, description: 'Its place in an input of several boards, from 1.' },
    shortest: { type: ['string', 'null'] },
    moves: text,
    answer: { ...text, description: 'What the program answered, where that is no path.' },
    call: { ...text, description: "How it was called, where that is not with the problem's input alone." },
    step: { ...integer, description: 'How many moves were made before the one that went wrong.' },
    output: text,
    stderr: text,
  },
} as const;

const testSchema = {
  type: 'object',
  additionalProperties: false,
  required: ['id', 'group', 'verdict', 'cpuMs', 'wallMs', 'memoryKb'],
  properties: {
    id: text,
    group: text,
    verdict: { enum: VERDICTS },
    reason: { enum: REASONS },
    message: text,
    hints: texts,
    cpuMs: measure,
    wallMs: measure,
    memoryKb: measure,
    isIdle: { type: 'boolean', description: 'It ran out of time while it slept or waited, with CPU time to spare.' },
    runs: { ...integer, description: 'Present if it was run more than once.' },
    extraMoves: { ...integer, description: 'How much longer than the shortest an accepted answer was.' },
    credit: { type: 'number', description: 'The share of its points that it earned, if the verdict does not tell.' },
    figures: {
      type: 'object',
      description: 'What the program reported of its search, such as nodes.',
      additionalProperties: { type: 'number' },
    },
    timeLimitMs: { type: 'number', description: 'Present if its group has a time limit of its own.' },
    evidence: evidenceSchema,
  },
} as const;

const studentSchema = {
  type: 'object',
  description: 'Who sent a submission to `grade`.',
  additionalProperties: false,
  required: ['key', 'name'],
  properties: {
    key: { ...text, description: 'Unique in the class, and safe as a file name. Their page is feedback/KEY.html.' },
    name: text,
    system: { enum: COURSE_SYSTEMS },
    id: { ...text, description: "The course system's id, or the roster's." },
    idKind: { enum: ID_KINDS },
    email: text,
    group: { ...text, description: 'The team that sent the submission.' },
    submission: { ...text, description: 'Their files are in submissions/ under this name.' },
    isUnmatched: { type: 'boolean', description: 'It is unclear who this is, so the import files leave the row out.' },
    submittedAt: { ...text, description: 'In ISO 8601. Without an offset, it is in the time zone of the deadline.' },
    late: { type: 'boolean' },
    daysLate: { ...integer, description: 'The days begun since the deadline, after any extension. Present if late.' },
    attempts: { ...integer, description: 'Present if there were several. The last was graded.' },
    sameAs: { ...texts, description: 'The names of the submissions with the same source.' },
    similar: {
      type: 'array',
      description: 'The submissions that have much of the same code, the most alike first.',
      items: {
        type: 'object',
        additionalProperties: false,
        required: ['name', 'share'],
        properties: { name: text, share: { type: 'number', minimum: 0, maximum: 1 } },
      },
    },
  },
} as const;

const changes = {
  type: 'array',
  items: {
    type: 'object',
    additionalProperties: false,
    required: ['id', 'before', 'after'],
    properties: {
      id: { ...text, description: 'A test, or "all" for their sum.' },
      before: { type: 'number' },
      after: { type: 'number' },
    },
  },
} as const;

const comparisonSchema = {
  type: 'object',
  description: 'The differences from a baseline. Times are in ms, and memory in kB.',
  additionalProperties: false,
  required: ['regressed', 'newlyFailing', 'newlyPassing', 'slower', 'larger'],
  properties: {
    regressed: { type: 'boolean' },
    newlyFailing: texts,
    newlyPassing: texts,
    uncompared: { ...texts, description: 'The tests that fail now, and that the baseline did not run.' },
    slower: changes,
    larger: changes,
  },
} as const;

const diagnosticSchema = {
  type: 'object',
  description: 'One thing that `message` or `notes` says, as data.',
  additionalProperties: false,
  required: ['code', 'audience', 'data'],
  properties: { code: text, audience: { enum: ['student', 'staff'] }, data: { type: 'object' } },
} as const;

/** What judging a program shows, whoever wrote it and whatever its tests are worth. */
export const findingsSchema = {
  type: 'object',
  additionalProperties: false,
  required: ['language', 'verdict', 'diagnostics', 'tests'],
  properties: {
    language: { type: ['string', 'null'] },
    verdict: { enum: VERDICTS },
    diagnostics: { type: 'array', items: diagnosticSchema },
    compilerOutput: text,
    toolchain: text,
    worker: {
      type: 'object',
      description: 'The worker that judged it, in a run over Redis.',
      additionalProperties: false,
      required: ['name', 'isolation', 'speedMs'],
      properties: {
        name: text,
        isolation: { enum: ISOLATION_LEVELS },
        speedMs: { type: 'number', description: 'Its CPU time for one fixed search.' },
      },
    },
    timeLimitMs: { type: 'number' },
    memoryLimitKb: { type: 'number' },
    tests: { type: 'array', items: testSchema },
  },
} as const;

const score = { type: ['number', 'null'], description: 'Null if the submission could not be judged.' } as const;

const groupScoreSchema = {
  type: 'object',
  additionalProperties: false,
  required: ['name', 'verdict', 'passed', 'total', 'score', 'maxScore', 'isComplete'],
  properties: {
    name: text,
    verdict: { enum: VERDICTS },
    passed: integer,
    total: integer,
    score,
    maxScore: { type: 'number' },
    isComplete: { type: 'boolean', description: 'False if tests that were skipped could have earned more.' },
  },
} as const;

const decisionSchema = {
  type: 'object',
  description: 'What one run of `adjust` recorded.',
  additionalProperties: false,
  required: ['at'],
  properties: {
    at: { ...text, description: 'When, in ISO 8601.' },
    ...DECISION_OPTIONS,
    isStale: { type: 'boolean', description: "The student's files have changed since." },
  },
} as const;

/** A stored report need not have `groups` and `diagnostics`. */
const resultSchema = {
  type: 'object',
  additionalProperties: false,
  required: ['name', 'language', 'verdict', 'score', 'maxScore', 'tests'],
  properties: {
    name: text,
    student: studentSchema,
    score: { ...score, description: 'The score that counts, after adjustments. Null if there is none.' },
    judgedScore: { ...score, description: 'What the tests earned. Present for a student of a class.' },
    latePenalty: { type: 'number', description: 'The points that lateness costs.' },
    decisions: { type: 'array', items: decisionSchema, description: 'The oldest first.' },
    maxScore: { type: 'number' },
    groups: { type: 'array', items: groupScoreSchema },
    message: { ...text, description: 'Why no test was run, or what the judge failed at.' },
    notes: texts,
    comparison: comparisonSchema,
    ...findingsSchema.properties,
  },
} as const;

const groupSchema = {
  type: 'object',
  additionalProperties: false,
  required: ['name', 'points', 'scoring', 'hidden'],
  properties: {
    name: text,
    points: { type: 'number' },
    scoring: { enum: ['all-or-nothing', 'per-test'] },
    hidden: { type: 'boolean' },
    isPart: { type: 'boolean', description: 'It has a call, rules or limits of its own.' },
  },
} as const;

const leftOutSchema = {
  type: 'object',
  description: "An item of a class's download that is part of no row.",
  additionalProperties: false,
  required: ['path', 'reason'],
  properties: {
    path: text,
    reason: { enum: ['litter', 'description', 'own-file', 'older', 'replaced', 'empty', 'removed'] },
  },
} as const;

const deadlineSchema = {
  type: 'object',
  additionalProperties: false,
  required: ['timeZone', 'isZoneAssumed'],
  properties: {
    due: { ...text, description: 'In ISO 8601, with its offset.' },
    timeZone: text,
    isZoneAssumed: { type: 'boolean', description: "Nobody named the zone, so it is the grading machine's." },
    latePenalty: { type: 'number', description: 'The percentage of the full score for each day begun.' },
  },
} as const;

export const reportSchema = {
  $schema: 'http://json-schema.org/draft-07/schema#',
  title: 'A tilejudge report',
  type: 'object',
  additionalProperties: false,
  required: ['formatVersion', 'problem', 'seed', 'isolation', 'testsId', 'letters', 'groups', 'submissions'],
  properties: {
    formatVersion: { const: 1, description: 'A later version needs a newer tilejudge.' },
    problem: text,
    seed: text,
    isolation: { enum: ISOLATION_LEVELS },
    testsId: { ...text, description: 'Equal for reports on the same inputs under the same rules.' },
    letters: { ...text, description: "The problem's letters for udlr." },
    withGoal: { type: 'boolean', description: 'Whether the input gives each board a goal of its own.' },
    warnings: texts,
    layout: { enum: LAYOUTS, description: "How the last run's download was read." },
    leftOut: { type: 'array', items: leftOutSchema },
    deadline: deadlineSchema,
    groups: { type: 'array', items: groupSchema },
    submissions: { type: 'array', items: resultSchema },
  },
} as const;

export type Verdict = (typeof VERDICTS)[number];
export type IdKind = (typeof ID_KINDS)[number];
export type Layout = (typeof LAYOUTS)[number];
export type LeftOut = FromSchema<typeof leftOutSchema>;
export type Student = FromSchema<typeof studentSchema>;
export type Decision = FromSchema<typeof decisionSchema>;
export type Deadline = FromSchema<typeof deadlineSchema>;
export type Comparison = FromSchema<typeof comparisonSchema>;
export type Evidence = FromSchema<typeof evidenceSchema>;
export type TestResult = FromSchema<typeof testSchema>;
export type GroupScore = FromSchema<typeof groupScoreSchema>;
export type Findings = Omit<FromSchema<typeof findingsSchema>, 'diagnostics'> & { diagnostics: Diagnostic[] };
export type SubmissionResult = Omit<FromSchema<typeof resultSchema>, keyof Findings> &
  Findings & { groups: GroupScore[] };
export type StoredReport = FromSchema<typeof reportSchema>;
export type Report = Omit<StoredReport, 'submissions'> & { submissions: SubmissionResult[] };
