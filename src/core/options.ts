const ALGORITHMS = ['ida', 'astar', 'bfs'] as const;
/** The strongest comes first. */
export const ISOLATION_LEVELS = ['namespaces', 'landlock', 'none'] as const;
export const EXPORT_FORMATS = [
  'plain',
  'oj',
  'kattis',
  'kattis-legacy',
  'kattis-2025-09',
  'gradescope',
  'student',
] as const;

export const COURSE_SYSTEMS = ['canvas', 'moodle', 'blackboard', 'brightspace', 'gradescope'] as const;
/** The ways in which a class's download may be arranged. */
export const LAYOUTS = [...COURSE_SYSTEMS, 'moodle-teams', 'students', 'sections', 'single'] as const;

export interface OptionSchema {
  readonly description: string;
  /** With several types, the command line gives the first. After `boolean`, the others are a value that it may have. */
  readonly type: string | readonly string[];
  readonly enum?: readonly string[];
  readonly minimum?: number;
  readonly maximum?: number;
}

export const text = (description: string) => ({ type: 'string', description }) as const;
export const flag = (description: string) => ({ type: 'boolean', description }) as const;
export const list = (description: string) => ({ type: 'array', items: { type: 'string' }, description }) as const;
export const choice = <const Choices extends readonly string[]>(description: string, choices: Choices) =>
  ({ type: 'string', enum: choices, description }) as const;
const textOrNumber = (description: string) => ({ type: ['string', 'number'], description }) as const;
const number = (description: string, minimum: number, maximum: number) =>
  ({ type: 'number', minimum, maximum, description }) as const;
const integer = (description: string, minimum: number, maximum: number) =>
  ({ type: 'integer', minimum, maximum, description }) as const;

const SEED = { seed: textOrNumber('The same seed gives the same boards') };
const JOBS = { jobs: integer('How many cores to use (default: all)', 1, 1024) };
const BUDGET = { ...JOBS, maxNodes: integer("The reference's search budget for one board", 1, 1e15) };
const SOLVER = { algorithm: choice('How to search', ALGORITHMS), ...BUDGET };
const SANDBOX = { ...JOBS, isolation: choice('How programs are confined', ['auto', ...ISOLATION_LEVELS]) };

const BOARD = {
  size: text('Rows x columns, such as 3x4'),
  goal: {
    type: ['string', 'array', 'object'],
    description: 'The board to reach, or blank-first, spiral or blank-last (the default)',
  },
} as const;

const PROBLEM = {
  problem: text('A bundled name or a path (default: eight)'),
  requireShortest: flag('Reject a longer path even if the problem accepts one'),
};

export const LIMIT_OPTIONS = {
  timeLimit: number('CPU seconds for a test, with no language factor', 0.001, 3600),
  memoryLimit: number("Megabytes, before the language's allowance", 1, 65_536),
};

const ENTRY = {
  entry: text('The file that starts the program, where there are several'),
  language: text("The language, where a file's name does not tell"),
};

const STARTER = { starter: text('The file, folder or zip of code that students start from') };

export const DECISION_OPTIONS = {
  score: number('Set the score, in place of the judged one and any late penalty or earlier bonus', 0, 1e9),
  add: number('Add this many points, or take them off with a minus', -1e9, 1e9),
  comment: text('A comment, or the reason for the decision. The student sees it'),
  extension: number("Move this student's deadline by so many days", 0, 1000),
  daysLate: integer('The days since the deadline, before any extension, whatever the download says', 0, 1000),
};

const RUN = { ...PROBLEM, ...SEED, ...LIMIT_OPTIONS, ...BUDGET, ...SANDBOX };

export const OPTIONS = {
  judge: {
    ...RUN,
    ...ENTRY,
    boards: { type: ['string', 'array'], description: "A file of boards, in place of the problem's tests" },
    tests: list('Only this test or group'),
    failFast: flag('Stop at the first failure'),
    baseline: { type: ['string', 'object'], description: 'An earlier JSON report: exit 1 only on a regression' },
  },
  stress: {
    exhaustive: flag('Check every board, nearest first'),
    time: number('Seconds to hunt for (default: 20)', 0.001, 1e7),
    count: integer('The most boards to try', 1, 1e9),
    ...RUN,
    ...ENTRY,
  },
  grade: {
    out: text('The grading folder: new, or that of an earlier run'),
    roster: text("A class list, or the course system's gradebook or worksheet"),
    encoding: text("The roster's code page, such as windows-1252, if it is not Unicode"),
    layout: choice('How the submissions are arranged', ['auto', ...LAYOUTS]),
    match: list('ROW=STUDENT: whose submission a row is, by their name, id or email on the roster'),
    points: number('Scale the import files to an assignment of this many points', 0.01, 1e6),
    assignment: text("The gradebook's column to fill in"),
    due: text('The deadline, as "YYYY-MM-DD HH:MM"'),
    timeZone: text(
      "The zone of the deadline and of the download's times, such as Europe/Berlin (default: this machine's)",
    ),
    latePenalty: number('The percentage of the full score to take for each day begun', 0, 100),
    ...STARTER,
    regrade: {
      type: ['boolean', 'string', 'array'],
      items: { type: 'string' },
      description: 'Judge everyone again, or one student, whatever is stored',
    },
    forget: list('Drop a setting that the folder remembers, such as time-limit'),
    entry: list("STUDENT=FILE: the file that starts that student's program"),
    redis: text('Have workers judge, through the Redis or Valkey server at this URL'),
    wait: number('Seconds to wait for a missing worker or a lost Redis (default: 60)', 0, 1e7),
    ...RUN,
    seed: textOrNumber("The seed of the tests (default: the folder's own secret one)"),
  },
  appeal: { ...LIMIT_OPTIONS, ...SANDBOX },
  adjust: {
    ...DECISION_OPTIONS,
    confirm: flag('Keep the earlier decisions, though the files have changed'),
    remove: flag("Drop the student's row"),
    clear: flag('Take back every decision about the student'),
  },
  worker: {
    redis: text('The URL of a Redis or Valkey server'),
    name: text('How the report names this worker'),
    ...SANDBOX,
  },
  generate: {
    ...BOARD,
    count: integer('How many boards (default: 1)', 0, 1e9),
    ...SEED,
    unsolvable: number('The share that cannot be solved (default: 0)', 0, 1),
    depth: textOrNumber('The length of a shortest path: N or A..B'),
    ...BUDGET,
  },
  solve: { ...BOARD, ...SOLVER },
  check: { ...PROBLEM, ...BUDGET },
  problems: {},
  init: {
    from: text('The problem to start from (default: eight)'),
    like: text('A model solution: write the problem that it solves'),
    ...ENTRY,
    ...SANDBOX,
  },
  verify: { ...SEED, ...SANDBOX },
  export: {
    format: choice('What to write', EXPORT_FORMATS),
    out: text('A new or empty folder, or a new .zip file'),
    ...SEED,
    requireShortest: PROBLEM.requireShortest,
    ...STARTER,
    ...BUDGET,
  },
  autograde: {},
  tables: { ...BOARD, ...JOBS },
  doctor: { ...SANDBOX, problem: text('Also check the packages that this problem lets students use') },
} as const;

export type CommandName = keyof typeof OPTIONS;

/** Any option that a message may mention. */
export type OptionName = { [Command in CommandName]: keyof (typeof OPTIONS)[Command] }[CommandName];

/** A board as text, as its tiles in row order with 0 for the blank, or with its size. */
export type BoardLike =
  string | readonly number[] | { readonly rows: number; readonly columns: number; readonly tiles: readonly number[] };

/** Where JSON Schema says less than a type can. A seed is made text when the options are checked. */
interface ExactTypes {
  readonly seed: string;
  readonly goal: BoardLike;
  readonly boards: string | readonly BoardLike[];
  readonly baseline: string | object;
}

interface TypesByName {
  readonly string: string;
  readonly number: number;
  readonly integer: number;
  readonly boolean: boolean;
  readonly array: readonly string[];
}

type ValueOf<Schema> = Schema extends { enum: readonly (infer Choice)[] }
  ? Choice
  : Schema extends { type: (infer Name extends keyof TypesByName) | readonly (infer Name extends keyof TypesByName)[] }
    ? TypesByName[Name]
    : never;

type ValuesOf<Schemas> = {
  readonly [Name in keyof Schemas]?: Name extends keyof ExactTypes ? ExactTypes[Name] : ValueOf<Schemas[Name]>;
};

export type OptionsOf<Command extends CommandName> = ValuesOf<(typeof OPTIONS)[Command]>;

export type BoardOptions = ValuesOf<typeof BOARD>;
export type EntryOptions = ValuesOf<typeof ENTRY>;
export type LimitOptions = ValuesOf<typeof LIMIT_OPTIONS>;
export type ProblemOptions = ValuesOf<typeof PROBLEM>;
export type SandboxOptions = ValuesOf<typeof SANDBOX>;
export type SearchOptions = ValuesOf<typeof SOLVER>;
