// Finds the files that define what a problem calls, whatever their names are.

import { dirname } from 'node:path/posix';
import { refusal } from '../../core/diagnostic-errors.ts';
import { type Plan, usesName } from '../../core/plan.ts';
import { MAX_TRIALS, type TrialOutcome } from '../entry/choose.ts';
import { looksLikeTool, looksOld, narrowed, pathsOf, type Source } from '../entry/source.ts';
import { defines } from './definitions.ts';

/** The names that the plans use, each call before those of its arguments. */
export function namesIn(plans: readonly Plan[]): string[] {
  return [...new Set(plans.flatMap(({ steps }) => steps.filter(usesName).toReversed()).map(({ text }) => text))];
}

/** Those that stand by themselves, such as a function or a class, and are no member of something else. */
export function freeNamesIn(plans: readonly Plan[]): string[] {
  return namesIn(
    plans.map((plan) => ({ ...plan, steps: plan.steps.filter(({ kind }) => kind === 'call' || kind === 'name') })),
  );
}

/** The files that the program may be built around: those with the outermost name that any file has. */
export function entriesFor(plans: readonly Plan[], sources: readonly Source[]): readonly Source[] {
  const definers = freeNamesIn(plans).map((name) => sources.filter((source) => defines(source, name)));
  const count = (source: Source): number => namesIn(plans).filter((name) => defines(source, name)).length;
  return narrowed(definers.find(({ length }) => length > 0) ?? [], [
    (source) => !looksOld(source),
    (source) => !looksLikeTool(source),
    // The course's skeleton, or a copy of one class, may lie beside the work.
    (source, rivals) => rivals.every((rival) => count(rival) <= count(source)),
    (source, rivals) => rivals.find(({ text }) => text === source.text) === source,
  ]);
}

/** Of several files that define the function, the only one whose function works. */
export async function entryByTrial(
  name: string,
  entries: readonly Source[],
  tryOut: (entry: Source) => Promise<TrialOutcome>,
): Promise<Source> {
  const outcomes: TrialOutcome[] = [];
  for (const entry of entries.length > 1 && entries.length <= MAX_TRIALS ? entries : [])
    outcomes.push(await tryOut(entry));
  const working = entries.filter((_, index) => outcomes[index] === 'right');
  return onlyEntry(name, working.length > 0 && !outcomes.includes('unknown') ? working : entries);
}

export function onlyEntry(name: string, entries: readonly Source[]): Source {
  if (entries.length > 1) throw refusal('several-programs', { name, paths: pathsOf(entries) });
  return entries[0];
}

/** The files that define what the plans need and the entry lacks. `used` are those that the entry brings in. */
export function homesFor(
  plans: readonly Plan[],
  entry: Source,
  used: readonly Source[],
  all: readonly Source[],
): Source[] {
  const alike = all.filter(({ language }) => !language || language === entry.language);
  const homes = freeNamesIn(plans)
    .filter((name) => !defines(entry, name))
    .flatMap((name) =>
      narrowed(
        alike.filter((source) => defines(source, name)),
        [
          (source) => used.includes(source),
          (source) => !looksOld(source),
          ({ path }) => dirname(path) === dirname(entry.path),
        ],
      ).slice(0, 1),
    );
  return [...new Set(homes)];
}
