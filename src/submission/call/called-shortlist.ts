import { refusal } from '../../core/diagnostic-errors.ts';
import { hasEntry } from '../entry/assemble.ts';
import type { Source } from '../entry/source.ts';
import type { Language } from '../language-schema.ts';
import type { Project } from '../project.ts';
import { type Contents, putTogether } from '../put-together.ts';
import type { Shortlist } from '../shortlist.ts';
import { defines, isCallable } from './definitions.ts';
import { entriesFor, entryByTrial, freeNamesIn, namesIn, onlyEntry } from './homes.ts';

/** A whole program may well have a class called Solver, so it takes more than that to be called. */
function isWholeProgram({ own, provisions }: Contents, entries: readonly Source[]): boolean {
  const { plans = [], supplements = {} } = provisions;
  const listed = Object.keys(supplements);
  if (!entries.some(({ language }) => listed.length === 0 || listed.includes(language?.id ?? 'cpp'))) return true;
  const isDefined = (name: string): boolean => own.some((source) => defines(source, name));
  return own.some(hasEntry) && !namesIn(plans.slice(0, 1)).every(isDefined);
}

/** The files that may hold what the problem calls. Undefined if the submission is a program by itself, and may be. */
export function calledShortlist(
  contents: Contents,
  languages: readonly Language[],
  wanted: Source | undefined,
): Shortlist | undefined {
  const { name, own, provisions } = contents;
  const { plans = [], orProgram } = provisions;
  const cpp = languages.find(({ id }) => id === 'cpp');
  const languageFor = (source: Source): Language | undefined => source.language ?? cpp;
  const callable = (wanted ? [wanted] : own).filter((source) => isCallable(languageFor(source)));
  const entries = entriesFor(plans, callable);
  if (orProgram && isWholeProgram(contents, entries)) return undefined;
  if (entries.length === 0) throw refusal('no-function', { name, names: freeNamesIn(plans) });
  const around = (entry: Source): Project => {
    const passedOver = entries.filter((other) => other !== entry);
    return putTogether(contents, entry, { start: 'bundled-driver', passedOver, language: languageFor(entry) });
  };
  return {
    languages: [...new Set(entries.flatMap((entry) => languageFor(entry) ?? []))],
    byReading: () => around(onlyEntry(name, entries)),
    byTrial: async (tryOut) => around(await entryByTrial(name, entries, (entry) => tryOut(around(entry)))),
  };
}
