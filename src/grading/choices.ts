// The instructor's answers to the judge's doubts: which file starts a program, and whose a submission is.

import { at, InputError } from '../core/errors.ts';
import type { OptionName, OptionsOf } from '../core/options.ts';
import { quoted } from '../core/wording.ts';
import type { Handin } from './handins.ts';
import { comparable } from './roster/directory.ts';
import { describeEntry } from './roster/identify-sender.ts';
import { identityOfEntry, type RosterEntry } from './roster/roster.ts';
import { type ClassList, classRows, findStudent, type Row } from './rows.ts';

function split(choice: string, option: 'entry' | 'match', form: string): [string, string] {
  const [, who, what] = /^(.+?)=(.+)$/s.exec(choice) ?? [];
  if (who !== undefined) return [who, what];
  throw new InputError(
    (nameOption) =>
      `${nameOption(option)} cannot be ${quoted(choice, 200)}. Write ${form}, with a name from grades.csv.`,
  );
}

/** The hand-in of the row that the instructor names. */
export function handinOf(rows: readonly Row[], who: string, option: OptionName): Handin {
  return at(
    (nameOption) => nameOption(option),
    () => {
      const { handin, label } = findStudent(rows, who);
      if (!handin) throw new InputError(`${label} has sent nothing. Name a row that has a submission.`);
      return handin;
    },
  );
}

function entryNamed(who: string, { roster }: ClassList): RosterEntry {
  const wanted = comparable(who);
  const fitting = (roster?.entries ?? []).filter((entry) =>
    [entry.name, describeEntry(entry), entry.email ?? '', ...entry.ids.map(({ value }) => value)].some(
      (name) => comparable(name) === wanted,
    ),
  );
  if (fitting.length === 1) return fitting[0];
  throw new InputError(
    (option) =>
      `${option('match')}: no single student on the roster is ${quoted(who, 100)}. Give their id or their email.`,
  );
}

export function withChoices(
  list: ClassList,
  { entry = [], match = [] }: Pick<OptionsOf<'grade'>, 'entry' | 'match'>,
): Handin[] {
  const rows = classRows(list);
  const chosen = new Map(list.handins.map((handin) => [handin.key, handin]));
  const choose = ({ key }: Handin, choice: Pick<Handin, 'entry' | 'match'>): unknown =>
    chosen.set(key, { ...(chosen.get(key) as Handin), ...choice });
  for (const [who, file] of entry.map((choice) => split(choice, 'entry', 'STUDENT=FILE')))
    choose(handinOf(rows, who, 'entry'), { entry: file });
  for (const [who, student] of match.map((choice) => split(choice, 'match', 'ROW=STUDENT')))
    choose(handinOf(rows, who, 'match'), { match: identityOfEntry(entryNamed(student, list)) });
  return [...chosen.values()];
}
