// Works out who is in the class after this run, before anything is judged or written.

import { withoutAdvice } from '../core/diagnostics.ts';
import { InputError } from '../core/errors.ts';
import type { OptionsOf } from '../core/options.ts';
import { listed, quoted } from '../core/wording.ts';
import type { Layout, LeftOut } from '../results/report-schema.ts';
import { withChoices } from './choices.ts';
import { arrange } from './download/layout.ts';
import type { Download } from './download/open-download.ts';
import type { Acquaintance } from './download/sent-file.ts';
import { type Handin, merge } from './handins.ts';
import { Directory } from './roster/directory.ts';
import { describeEntry, identifySender } from './roster/identify-sender.ts';
import type { Roster } from './roster/roster.ts';
import { type ClassList, classRows, hasMoodleTeams, type Row } from './rows.ts';

export interface Enrolment {
  readonly list: ClassList;
  readonly layout: Layout | undefined;
  readonly leftOut: readonly LeftOut[];
}

/** Fewer earlier students may all be missing from a new roster by chance. */
const CLASS_SIZE = 3;

function acquaintanceWith({ handins, roster }: ClassList): Acquaintance {
  const directory = new Directory(roster?.entries ?? []);
  const senders = handins.map(({ sender }) => sender);
  const names = new Set(senders.map(({ name }) => name.normalize()));
  const sections = new Set(senders.map(({ section }) => section));
  const canvasIds = new Set(senders.filter(({ system }) => system === 'canvas').map(({ id }) => id));
  const isOnRoster = (name: string): boolean => {
    const { entries, team } = identifySender({ name }, false, directory);
    return entries.length > 0 && team === undefined;
  };
  return {
    isStudent: (name) => names.has(name.normalize()) || isOnRoster(name),
    isCanvasUser: (value) => canvasIds.has(value) || directory.withId({ kind: 'canvas', value }).length > 0,
    isSection: (name) => sections.has(name),
  };
}

function whyNobodyMatches(rows: readonly Row[], { entries }: Roster): string {
  const [{ label, student, diagnostics }] = rows.toSorted(
    (a, b) => Number(a.diagnostics[0].code === 'not-on-roster') - Number(b.diagnostics[0].code === 'not-on-roster'),
  );
  if (student.idKind === 'canvas-anonymous')
    return 'The download is anonymous. Leave the roster out, or download it again with names.';
  if (diagnostics[0].code !== 'not-on-roster')
    return `For ${quoted(label, 100)}: ${withoutAdvice(diagnostics[0])} Is it the roster of another assignment?`;
  const names = rows.map((row) => row.label);
  return (
    `The submissions are from ${listed(names, 3, '; ')}, and it lists ${listed(entries.map(describeEntry), 3, '; ')}. ` +
    "Give this class's roster, with a column that holds what the submissions are named by."
  );
}

function checkRoster(list: ClassList, roster: Roster, earlier: readonly Handin[]): void {
  const rows = classRows(list).filter(({ handin }) => handin);
  // Namesakes and rival submissions are on the roster, though they are not matched.
  const isListed = ({ entry, diagnostics }: Row): boolean =>
    entry !== undefined || ['namesake', 'claimed-twice'].includes(diagnostics[0].code);
  if (rows.length > 0 && !rows.some(isListed))
    throw new InputError(`${roster.source} matches no submission. ${whyNobodyMatches(rows, roster)}`);
  const keys = new Set(earlier.map(({ key }) => key));
  const graded = rows.filter(({ handin }) => keys.has(handin?.key ?? ''));
  if (graded.length >= CLASS_SIZE && !graded.some(isListed)) {
    throw new InputError(
      (option) =>
        `${roster.source} lists nobody whom this folder has graded, so it is for another class. Choose another ${option('out')}, or add them to it.`,
    );
  }
}

function withAges(handins: readonly Handin[], earlier: readonly Handin[], hasNewRoster: boolean): Handin[] {
  const byKey = new Map(earlier.map((handin) => [handin.key, handin]));
  return handins.map((handin) => {
    const old = byKey.get(handin.key);
    const isNewer = !old || old.isNewerThanRoster || old.contents !== handin.contents;
    return { ...handin, isNewerThanRoster: (isNewer && !hasNewRoster) || undefined };
  });
}

export async function enrol(
  earlier: ClassList,
  download: Download | undefined,
  options: Pick<OptionsOf<'grade'>, 'layout' | 'entry' | 'match' | 'roster'>,
): Promise<Enrolment> {
  // In a class from a course system, that layout was meant for a file that came by another way.
  const wasException = earlier.layout === 'students' && earlier.handins.some(({ sender }) => sender.system);
  const choice = {
    given: options.layout === 'auto' ? undefined : options.layout,
    remembered: wasException ? undefined : earlier.layout,
  };
  const arrangement = download && (await arrange(download, choice, acquaintanceWith(earlier)));
  const merged = await merge(earlier.handins, arrangement?.sent ?? [], download?.origin);
  const leftOut = [...(download?.leftOut ?? []), ...(arrangement?.leftOut ?? []), ...merged.leftOut];
  if (download && arrangement?.sent.length === 0) {
    const seen = leftOut.length > 0 ? `, only ${listed(leftOut.map(({ path }) => path))}` : '';
    throw new InputError(
      `${download.name} holds no submission${seen}. Give a folder or zip with a file or folder for each student.`,
    );
  }
  const list = {
    ...earlier,
    handins: withChoices(
      { ...earlier, handins: withAges(merged.handins, earlier.handins, options.roster !== undefined) },
      options,
    ),
  };
  if (list.roster && options.roster !== undefined) checkRoster(list, list.roster, earlier.handins);
  const layout = arrangement?.layout === 'moodle' && hasMoodleTeams(list) ? 'moodle-teams' : arrangement?.layout;
  return { list, layout, leftOut };
}
