import { planOf } from '../contract/call/expression.ts';
import { InputError, messageOf } from '../core/errors.ts';
import { remembered } from '../platform/remembered.ts';
import { partOf } from '../problem/parts.ts';
import type { Problem } from '../problem/problem.ts';
import { supportFiles } from '../problem/support.ts';
import { libraryFiles } from '../submission/call/bundled.ts';
import { languageOf } from '../submission/entry/source.ts';
import { shortlist } from '../submission/identify.ts';
import type { ImportRules } from '../submission/import-rules.ts';
import type { Language } from '../submission/language-schema.ts';
import { loadLanguages } from '../submission/languages.ts';
import type { Shortlist } from '../submission/shortlist.ts';
import type { Submission } from '../submission/submission.ts';
import type { Supplement } from '../submission/supplement.ts';

export type ProgramFinder = (submission: Submission) => Shortlist;

/** Finds the programs in submissions, with the user's languages and the problem's support files. */
export async function programFinderFor(problem: Problem): Promise<ProgramFinder> {
  const languages = await loadLanguages();
  const supplements = Object.fromEntries(
    Object.keys(problem.languages).map((id) => [id, supplementFor(problem, id, languages)]),
  );
  // PyPy runs the same files as Python, and so needs the same support.
  if (supplements.python) supplements.pypy ??= supplements.python;
  for (const id of Object.keys(problem.limits.languages))
    knownLanguage(problem, `limits.languages.${id}`, id, languages);
  const { call, groups } = problem;
  const plans = [call, ...groups.map(({ name }) => partOf(problem, name).call)].flatMap((each) => planOf(each) ?? []);
  const provisions = {
    supplements,
    plans: [...new Map(plans.map((plan) => [plan.id, plan])).values()],
    orProgram: call?.orProgram,
    isTyped: call?.stdin !== undefined,
  };
  return remembered((submission: Submission) => shortlist(submission, languages, provisions));
}

/** PyPy runs the same files as Python. */
export function importRulesOf({ languages }: Problem, { id }: Language): ImportRules {
  const { allow, forbid, packages } = languages[id] ?? languages[id === 'pypy' ? 'python' : id] ?? {};
  return { allow, forbid, packages };
}

function knownLanguage({ path }: Problem, place: string, id: string, languages: readonly Language[]): Language {
  const language = languages.find((known) => known.id === id);
  if (!language)
    throw new InputError(
      `${path}, at ${place}: there is no such language. Use ${languages.map((known) => known.id).join(', ')}.`,
    );
  return language;
}

function supplementFor(problem: Problem, id: string, languages: readonly Language[]): Supplement {
  const place = `${problem.path}, at languages.${id}`;
  const language = knownLanguage(problem, `languages.${id}`, id, languages);
  const { driver, driverFor, build, prelude, library } = problem.languages[id];
  if (driver && !languageOf(driver, [language]))
    throw new InputError(`${place}.driver: ${driver} is not a ${language.name} file. Name one.`);
  try {
    new RegExp(driverFor ?? '');
  } catch (error) {
    throw new InputError(`${place}.driverFor: ${messageOf(error)}. Correct the pattern.`);
  }
  const files = supportFiles(problem, id).map(({ path, content }) => ({
    path: path.replace(/^support\//, ''),
    content,
  }));
  const standIns = library ? libraryFiles(library) : [];
  return { files: [...standIns, ...files], driver: driver && files[files.length - 1].path, driverFor, build, prelude };
}
