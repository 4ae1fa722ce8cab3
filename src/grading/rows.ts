// Joins the class's hand-ins with its roster.

import { type Diagnostic, diagnostic } from '../core/diagnostics.ts';
import { InputError } from '../core/errors.ts';
import { quoted } from '../core/wording.ts';
import type { Student } from '../results/report-schema.ts';
import type { GradeSettings, GradingRecord } from './folder/record-schema.ts';
import type { Handin } from './handins.ts';
import { Directory } from './roster/directory.ts';
import { describeEntry, type Identification, identifySender } from './roster/identify-sender.ts';
import { soundsLikeTeam, squashed } from './roster/names.ts';
import { type Id, identityOfEntry, type Roster, type RosterEntry } from './roster/roster.ts';
import { idOf, keyMaker } from './sender.ts';

/** One row of the grades. */
export interface Row {
  /** The student's name, made distinct in the class. */
  readonly label: string;
  readonly student: Student;
  /** Undefined if they sent nothing. The members of a team share one. */
  readonly handin?: Handin;
  readonly entry?: RosterEntry;
  /** All their ids that can be trusted. */
  readonly ids: readonly Id[];
  readonly diagnostics: readonly Diagnostic[];
}

export interface ClassList extends Pick<GradeSettings, 'layout' | 'hasMoodleTeams'> {
  readonly handins: readonly Handin[];
  readonly roster: Roster | undefined;
  /** The identities of the roster's entries whose rows were removed. */
  readonly removed: readonly string[];
}

export function classListOf({ handins, removed, settings }: GradingRecord, roster: Roster | undefined): ClassList {
  return { handins, roster, removed, layout: settings.layout, hasMoodleTeams: settings.hasMoodleTeams };
}

export function withNobodyRemoved(list: ClassList): ClassList {
  return { ...list, removed: [], handins: list.handins.map((handin) => ({ ...handin, isRemoved: undefined })) };
}

/** A download of teams looks just like one of students, so the names must tell, or the roster's groups. */
export function hasMoodleTeams({ handins, roster, hasMoodleTeams: told }: ClassList): boolean {
  if (told !== undefined) return told;
  const senders = handins.map(({ sender }) => sender).filter(({ system }) => system === 'moodle');
  const directory = new Directory(roster?.entries ?? []);
  // An older Moodle names a team's files `Group-Name_PARTICIPANT`, once for each member.
  const people = senders.filter(
    ({ name, id = '' }) =>
      directory.withName(name).length > 0 ||
      directory.withId({ kind: 'moodle', value: id }).some((entry) => squashed(name).endsWith(squashed(entry.name))),
  );
  const teams = senders.filter(
    ({ name, id }) => id === undefined || soundsLikeTeam(name) || directory.inGroup(name).length > 0,
  );
  return teams.length > people.length;
}

function identifyAll({ handins, roster }: ClassList, hasTeams: boolean): Map<Handin, Identification> {
  const directory = new Directory(roster?.entries ?? []);
  const byIdentity = new Map(roster?.entries.map((entry) => [identityOfEntry(entry), entry]));
  const identify = ({ sender, match = '' }: Handin): Identification => {
    const chosen = byIdentity.get(match);
    if (chosen) return { entries: [chosen] };
    return roster || (hasTeams && sender.system === 'moodle')
      ? identifySender(sender, hasTeams, directory)
      : { entries: [] };
  };
  const found = new Map(handins.filter(({ isRemoved }) => !isRemoved).map((handin) => [handin, identify(handin)]));
  const claims = [...found].flatMap(([handin, { entries, doubt }]) =>
    doubt ? [] : entries.map((entry) => ({ handin, entry })),
  );
  for (const [entry, rivals] of Map.groupBy(claims, (claim) => claim.entry)) {
    if (rivals.length === 1) continue;
    const doubt = diagnostic('claimed-twice', {
      student: describeEntry(entry),
      rows: rivals.map(({ handin }) => handin.key),
    });
    for (const { handin } of rivals) found.set(handin, { entries: found.get(handin)?.entries ?? [], doubt });
  }
  return found;
}

function withIds(student: Student, ids: readonly Id[]): Pick<Row, 'student' | 'ids'> {
  return { student: { ...student, id: ids[0]?.value, idKind: ids[0]?.kind }, ids };
}

export function classRows(list: ClassList): Row[] {
  const hasTeams = hasMoodleTeams(list);
  const found = identifyAll(list, hasTeams);
  const newKey = keyMaker(list.handins.map(({ key }) => key));
  const studentFor = ({ name, ids, email }: RosterEntry): Student => ({
    key: newKey({ name, id: ids[0]?.value, email }),
    name,
    email,
  });
  const present = [...found].flatMap(([handin, { entries, doubt, note, team }]): Omit<Row, 'label'>[] => {
    const { key, sender, late, attempts } = handin;
    const { name, system, email, group = team } = sender;
    const facts = { system, group, late, attempts, submission: key };
    const own = [idOf(sender, hasTeams) ?? []].flat();
    if (doubt || entries.length === 0) {
      const student = { key, name, email, ...facts, isUnmatched: doubt && true };
      return [{ ...withIds(student, own), handin, diagnostics: doubt ? [doubt] : [] }];
    }
    return entries.map((entry) => {
      const student = team
        ? studentFor(entry)
        : { key, name: entry.isNamed ? entry.name : name, email: email ?? entry.email };
      // What the instructor chose outweighs the download's id, and Brightspace shows its own to nobody.
      const isRosterFirst = handin.match !== undefined || system === 'brightspace';
      const ids = team ? entry.ids : isRosterFirst ? [...entry.ids, ...own] : [...own, ...entry.ids];
      return { ...withIds({ ...student, ...facts }, ids), handin, entry, diagnostics: note ? [note] : [] };
    });
  });
  const matched = new Set(present.map(({ entry }) => entry));
  const doubtful = new Set([...found.values()].flatMap(({ entries, doubt }) => (doubt ? entries : [])));
  const absent = (list.roster?.entries ?? [])
    .filter((entry) => !matched.has(entry))
    .map((entry) => ({
      ...withIds(studentFor(entry), entry.ids),
      entry,
      diagnostics: doubtful.has(entry) ? [diagnostic('may-be-theirs', {})] : [],
    }));
  const removed = new Set(list.removed);
  // A submission of their own is never hidden by this.
  const isRemoved = ({ entry, handin, student }: Omit<Row, 'label'>): boolean =>
    entry !== undefined && student.key !== handin?.key && removed.has(identityOfEntry(entry));
  return labelled([...present, ...absent].filter((row) => !isRemoved(row)));
}

/** In name order. Namesakes get whatever tells them apart. */
function labelled(rows: readonly Omit<Row, 'label'>[]): Row[] {
  const { compare } = new Intl.Collator('en', { numeric: true });
  const all = [...Map.groupBy(rows, ({ student }) => student.name.normalize()).values()].flatMap((namesakes) => {
    const details = namesakes.map(
      ({ student, entry, handin }) =>
        entry?.ids[0]?.value ?? student.id ?? student.email ?? handin?.sender.section ?? student.key,
    );
    const isDistinct = new Set(details).size === details.length;
    return namesakes.map((row, index) => {
      const { name, key } = row.student;
      return { ...row, label: namesakes.length === 1 ? name : `${name} (${isDistinct ? details[index] : key})` };
    });
  });
  return all.sort((a, b) => compare(a.label, b.label));
}

/** The one of `students` that the instructor means. A name as grades.csv gives it comes before any other meaning. */
export function findStudent<T extends { label: string; student?: Student }>(students: readonly T[], who: string): T {
  const wanted = who.normalize();
  const ways = [
    ({ label }: T) => [label],
    ({ student }: T) => [student?.key],
    ({ student }: T) => [student?.id, student?.email, student?.name, student?.submission],
  ];
  const [found = []] = ways
    .map((namesOf) => students.filter((one) => namesOf(one).some((name) => name?.normalize() === wanted)))
    .filter(({ length }) => length > 0);
  if (found.length === 1) return found[0];
  const likely = found[0] ?? students.find(({ label }) => squashed(label).includes(squashed(wanted)));
  const rivals = likely ? `, such as ${quoted(likely.label, 100)}` : '';
  throw new InputError(`There is no single student ${quoted(who, 100)}. Give a name from grades.csv${rivals}.`);
}
