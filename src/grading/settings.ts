// What a run is given, laid over what its folder remembers.

import { existsSync } from 'node:fs';
import { InputError } from '../core/errors.ts';
import type { OptionsOf } from '../core/options.ts';
import { quoted } from '../core/wording.ts';
import { bundledProblems, isBundled, loadProblem, type Problem } from '../problem/problem.ts';
import type { GradingFolder } from './folder/grading-folder.ts';
import { keptProblem } from './folder/kept-tests.ts';
import type { GradingRecord } from './folder/record-schema.ts';
import { withDeadline } from './lateness/deadline.ts';
import { squashed } from './roster/names.ts';

type Options = OptionsOf<'grade'>;

/** Options about the machine are not among these. Above all, a run is never unconfined unless it is told to be. */
const REMEMBERED = [
  'requireShortest',
  'timeLimit',
  'memoryLimit',
  'maxNodes',
  'points',
  'assignment',
  'layout',
  'due',
  'timeZone',
  'latePenalty',
] as const;
const FORGETTABLE = [...REMEMBERED, 'roster', 'entry', 'match', 'starter'] as const;

export function forgotten({ forget = [] }: Options): Set<string> {
  return new Set(
    forget.map((typed) => {
      const name = FORGETTABLE.find((known) => squashed(known) === squashed(typed));
      if (name) return name;
      throw new InputError(
        (option) =>
          `${option('forget')} cannot be ${quoted(typed)}. Name one of ${FORGETTABLE.map((known) => option(known)).join(', ')}.`,
      );
    }),
  );
}

/** A problem that was named before is read from its own file again, so that edits count, or else from the folder's copy. */
export async function problemOf(
  folder: GradingFolder,
  old: GradingRecord | undefined,
  given: string | undefined,
): Promise<Problem> {
  const source = old?.settings.problem;
  const isAtHand = source !== undefined && (existsSync(source) || bundledProblems().includes(source));
  if (given === undefined && !isAtHand && old && folder.has('problem')) return keptProblem(folder);
  const problem = await loadProblem(given ?? source ?? old?.problem);
  if (!old?.handins.length || old.problem === problem.name) return problem;
  throw new InputError(
    (option) =>
      `${folder.path} holds grades for ${quoted(old.problem)}, not ${quoted(problem.name)}. ` +
      `Choose another ${option('out')}, or that problem with ${option('problem')}.`,
  );
}

export function withSettings(old: GradingRecord, problem: Problem, options: Options): GradingRecord {
  const dropped = forgotten(options);
  const layout = options.layout === 'auto' || options.layout === 'single' ? undefined : options.layout;
  if (options.layout === 'auto') dropped.add('layout');
  const given = { ...options, layout };
  const values = REMEMBERED.map((name) => [name, given[name] ?? (dropped.has(name) ? undefined : old.settings[name])]);
  const source =
    options.problem === undefined ? old.settings.problem : isBundled(problem) ? problem.name : problem.path;
  const isMoodle = layout === 'moodle' || layout === 'moodle-teams';
  const hasMoodleTeams = isMoodle
    ? layout === 'moodle-teams'
    : dropped.has('layout')
      ? undefined
      : old.settings.hasMoodleTeams;
  const seed = options.seed ?? old.seed;
  return {
    ...old,
    problem: problem.name,
    seed,
    earlierSeeds: [...new Set([...old.earlierSeeds, old.seed])].filter((other) => other !== seed),
    settings: withDeadline({ ...Object.fromEntries(values), problem: source, hasMoodleTeams }, old.settings),
    roster: dropped.has('roster') ? undefined : old.roster,
    handins: old.handins.map(({ entry, match, ...handin }) => ({
      ...handin,
      entry: dropped.has('entry') ? undefined : entry,
      match: dropped.has('match') ? undefined : match,
    })),
  };
}
