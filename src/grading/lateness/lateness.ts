// Works out how late each row is, from the instructor's word, or else a time of submission, or else Canvas's mark.

import type { OptionNamer } from '../../core/errors.ts';
import { listed, plural, quoted } from '../../core/wording.ts';
import { decided } from '../../results/adjusted.ts';
import type { Deadline, Decision } from '../../results/report-schema.ts';
import type { Roster } from '../roster/roster.ts';
import { type RosterTimes, timesIn } from '../roster/times.ts';
import type { Row } from '../rows.ts';
import { daysBegun, extended, inZone } from './deadline.ts';
import { readTime } from './read-time.ts';

export interface Lateness {
  readonly submittedAt: string | undefined;
  readonly daysLate: number;
  /** Nothing tells whether it was on time. `text` is a time that could not be read. */
  readonly doubt?: { readonly text?: string };
  /** The time is the roster's, and the files came later. */
  readonly mayBeLater?: boolean;
}

function latenessOf(
  { handin }: Row,
  times: RosterTimes | undefined,
  decisions: readonly Decision[],
  deadline: Deadline | undefined,
): Lateness {
  const written = handin && (handin.submittedAt ?? times?.submitted);
  const submittedAt = written && readTime(written);
  const extension = decided(decisions, 'extension') ?? 0;
  const counted = (days: number): Lateness => ({ submittedAt, daysLate: Math.max(0, Math.ceil(days - extension)) });
  const told = decided(decisions, 'daysLate');
  if (told !== undefined || !handin) return counted(told ?? 0);
  if (submittedAt && deadline?.due) {
    const dues = [deadline.due, ...(times?.due ?? []).flatMap((own) => readTime(own) ?? [])];
    const submitted = inZone(submittedAt, deadline.timeZone);
    const days = dues.map((due) => daysBegun(extended(inZone(due, deadline.timeZone), extension), submitted));
    return { submittedAt, daysLate: Math.min(...days), mayBeLater: !handin.submittedAt && handin.isNewerThanRoster };
  }
  if (handin.sender.system === 'canvas') return counted(handin.late ? 1 : 0);
  return { ...counted(0), doubt: { text: submittedAt ? undefined : written } };
}

function warningsOf(doubtful: readonly [Row, Lateness][], { due }: Deadline, option: OptionNamer): string[] {
  if (doubtful.length === 0) return [];
  const text = doubtful.find(([, { doubt }]) => doubt?.text)?.[1].doubt?.text;
  const names = listed(
    doubtful.map(([{ label }]) => label),
    3,
    '; ',
  );
  if (!due) return [`With no ${option('due')}, only Canvas's mark makes work late. It does not cover ${names}.`];
  const remedy = text
    ? `A time such as ${quoted(text, 60)} is not clear. Give the file as it was downloaded, or write times as 2027-01-15 23:59.`
    : `Give a roster with the times, such as Moodle's worksheet, or use adjust ${option('daysLate')}.`;
  return [
    `With no time of submission, ${plural(doubtful.length, 'student counts', 'students count')} as on time: ${names}. ${remedy}`,
  ];
}

export function classLateness(
  rows: readonly Row[],
  roster: Roster | undefined,
  decisionsOf: (row: Row) => readonly Decision[],
  deadline: Deadline | undefined,
  nameOption: OptionNamer,
): { byRow: Map<Row, Lateness>; warnings: string[] } {
  const timesOf = roster && timesIn(roster);
  const byRow = new Map(
    rows.map((row) => [row, latenessOf(row, row.entry && timesOf?.(row.entry), decisionsOf(row), deadline)]),
  );
  const doubtful = [...byRow].filter(([, { doubt }]) => doubt);
  const warnings = deadline ? warningsOf(doubtful, deadline, nameOption) : [];
  const resent = rows.filter((row) => byRow.get(row)?.mayBeLater).map(({ label }) => label);
  if (resent.length > 0) {
    warnings.push(
      `The files of ${listed(resent, 3, '; ')} came after the roster, so its time of submission may be too early. ` +
        `Give a fresh ${nameOption('roster')}, or use adjust ${nameOption('daysLate')}.`,
    );
  }
  return { byRow, warnings };
}
