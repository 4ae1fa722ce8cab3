// Whose a submission is. Every clue that points to anyone must point to the same student.

import { type Diagnostic, diagnostic } from '../../core/diagnostics.ts';
import { listed } from '../../core/wording.ts';
import type { IdKind } from '../../results/report-schema.ts';
import { idOf, type Sender } from '../sender.ts';
import { comparable, type Directory } from './directory.ts';
import { couldBeSame, squashed } from './names.ts';
import type { Id, RosterEntry } from './roster.ts';

/** `entries` are its owners. If there is a doubt, they are only those whom it might belong to. */
export interface Identification {
  readonly entries: readonly RosterEntry[];
  readonly doubt?: Diagnostic;
  readonly note?: Diagnostic;
  readonly team?: string;
}

interface Clue {
  readonly what: string;
  readonly entries: readonly RosterEntry[];
}

const ID_NAMES: Readonly<Record<IdKind, string>> = {
  number: 'student number',
  login: 'user name',
  canvas: 'Canvas id',
  'canvas-anonymous': 'anonymous id',
  moodle: 'Moodle participant',
  'moodle-group': 'Moodle group',
  brightspace: 'Brightspace id',
};
/** In a file's name, a shorter number is more likely that of a lab or a version. */
const NUMBER_IN_NAME = /\d{4,}/g;

export function describeEntry({ name, ids, email }: RosterEntry): string {
  const detail = ids[0]?.value ?? email;
  return detail === undefined || name.endsWith(detail) ? name : `${name} (${detail})`;
}

/** A file's name may be a name, a user name, an email address, a student number, or a name beside a number. */
function cluesInName(name: string, directory: Directory): Clue[] {
  const whole = [
    { what: `the name ${name}`, entries: directory.withName(name) },
    { what: `the id ${name}`, entries: directory.withId({ kind: 'login', value: name }) },
    { what: `the address ${name}`, entries: directory.withEmail(name) },
  ];
  if (whole.some(({ entries }) => entries.length > 0)) return whole;
  const numbers: string[] = name.match(NUMBER_IN_NAME) ?? [];
  const rest = name.replace(NUMBER_IN_NAME, '');
  return [
    ...numbers.map((value) => ({
      what: `the student number ${value}`,
      entries: directory.withId({ kind: 'number', value }),
    })),
    { what: `the name ${rest.replace(/^[\s_-]+|[\s_-]+$/g, '')}`, entries: directory.withName(rest) },
  ];
}

/** Some Brightspace sites put a user name or a student number before the name. */
function cluesInPrefixedName(name: string, directory: Directory): Clue[] {
  const [value, ...words] = name.split(' ');
  const entries = directory.withId({ kind: 'login', value });
  const rest = words.join(' ');
  if (entries.length === 0 || directory.withName(name).length > 0) return [];
  return [
    { what: `the id ${value}`, entries },
    { what: `the name ${rest}`, entries: directory.withName(rest) },
  ];
}

function cluesOf(sender: Sender, id: Id | undefined, directory: Directory): Clue[] {
  const { name, system, email, isAnonymous } = sender;
  return [
    ...(id ? [{ what: `the ${ID_NAMES[id.kind]} ${id.value}`, entries: directory.withId(id) }] : []),
    ...(email ? [{ what: `the address ${email}`, entries: directory.withEmail(email) }] : []),
    ...(system
      ? [{ what: `the name ${name}`, entries: isAnonymous ? [] : directory.withName(name) }]
      : cluesInName(name, directory)),
    ...(system === 'brightspace' ? cluesInPrefixedName(name, directory) : []),
  ].filter(({ entries }) => entries.length > 0);
}

/** What the roster says of the one student who fits, and the download contradicts. */
function contradiction(sender: Sender, id: Id | undefined, entry: RosterEntry): string | undefined {
  const { name, system, email } = sender;
  const sentIds = id ? [id] : (name.match(NUMBER_IN_NAME) ?? []).map((value): Id => ({ kind: 'number', value }));
  const listedIds = entry.ids.filter(({ kind, value }) =>
    sentIds.some((sent) => sent.kind === kind && (id || sent.value.length === value.length)),
  );
  const isIdShared = entry.ids.some(({ kind, value }) =>
    sentIds.some(
      (sent) =>
        comparable(sent.value) === comparable(value) && (sent.kind === kind || [sent.kind, kind].every(isSchoolId)),
    ),
  );
  if (listedIds.length > 0 && !isIdShared)
    return `their ${ID_NAMES[listedIds[0].kind]} is ${listedIds[0].value}, not ${sentIds[0].value}`;
  // People have several addresses, so an id outweighs one.
  if (email && entry.email && comparable(email) !== comparable(entry.email) && !isIdShared)
    return `their address is ${entry.email}, not ${email}`;
  // Canvas may give a group's name, and a blind Moodle gives the same word to all.
  const isRealName =
    system && system !== 'canvas' && name !== sender.id && !squashed(entry.cells[0]).startsWith(squashed(name));
  return isRealName && entry.isNamed && !couldBeSame(name, entry.name) ? `it was sent as ${name}` : undefined;
}

function isSchoolId(kind: IdKind): boolean {
  return kind === 'number' || kind === 'login';
}

export function identifySender(sender: Sender, hasMoodleTeams: boolean, directory: Directory): Identification {
  const id = idOf(sender, hasMoodleTeams);
  const members = directory.inGroup(sender.name);
  const asTeam = { entries: members, team: members[0]?.group };
  if (sender.system === 'moodle' && hasMoodleTeams)
    return members.length > 0 ? asTeam : { entries: [], doubt: diagnostic('team-unknown', {}) };
  const clues = cluesOf(sender, id, directory);
  if (members.length > 0 && clues.every(({ entries }) => entries.some((entry) => members.includes(entry))))
    return asTeam;
  if (clues.length === 0) return { entries: [], doubt: diagnostic('not-on-roster', {}) };

  const fitting = clues[0].entries.filter((entry) => clues.every(({ entries }) => entries.includes(entry)));
  if (fitting.length > 1)
    return { entries: fitting, doubt: diagnostic('namesake', { students: fitting.map(describeEntry) }) };
  const objection = fitting.length === 1 && contradiction(sender, id, fitting[0]);
  if (fitting.length === 0 || objection) {
    const pointers = clues.map(
      ({ what, entries }) => `${what} belongs to ${listed(entries.map(describeEntry), 3, ' or ')}`,
    );
    const entries = [...new Set(clues.flatMap((clue) => clue.entries))];
    return { entries, doubt: diagnostic('clues-differ', { clues: objection ? [pointers[0], objection] : pointers }) };
  }
  const isOtherName = sender.system === 'canvas' && fitting[0].isNamed && !couldBeSame(sender.name, fitting[0].name);
  return { entries: fitting, note: isOtherName ? diagnostic('group-name', { name: sender.name }) : undefined };
}
