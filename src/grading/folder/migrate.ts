// Makes a record from a folder of format version 1, whose report is the only list of who sent what.

import { isCause } from '../../core/diagnostics.ts';
import type { LimitOptions } from '../../core/options.ts';
import type { Report, Student } from '../../results/report-schema.ts';
import { identityOf, type Sender } from '../sender.ts';
import { emptyRecord, type GradingRecord, type StoredHandin } from './record-schema.ts';

export interface RecordVersion1 extends LimitOptions {
  readonly problem: string;
  readonly seed: string;
  readonly earlierSeeds?: string[];
  readonly roster?: readonly { readonly name: string; readonly ids: readonly string[]; readonly email?: string }[];
  /** The files that the instructor chose to start from, by key. */
  readonly entries?: Readonly<Record<string, string>>;
}

/** A roster replaced the download's name for a student, perhaps wrongly. The key still has that name. */
function senderOf({ key, name, system, id, email }: Student, hadRoster: boolean): Sender {
  if (!hadRoster || !system || system === 'gradescope') return { name, system, id, email };
  const idPlace = key.lastIndexOf(`_${id}`);
  return { name: idPlace > 0 ? key.slice(0, idPlace).replaceAll('_', ' ') : name, system, id };
}

export function migrate(
  old: RecordVersion1,
  report: Report | undefined,
  hasFiles: (key: string) => boolean,
): GradingRecord {
  const { problem, seed, earlierSeeds = [], timeLimit, memoryLimit, roster, entries = {} } = old;
  const chosen = new Map(Object.entries(entries));
  const seen = new Set<string>();
  const handins = (report?.submissions ?? []).flatMap(({ student, diagnostics }): StoredHandin[] => {
    if (!student) return [];
    const { submission: key = student.key, late, attempts, system } = student;
    // The roster's students who sent nothing have no files, and no system. A team's members share one hand-in.
    if ((!hasFiles(key) && !system && roster) || seen.has(key)) return [];
    seen.add(key);
    const sender = senderOf(student, roster !== undefined);
    const identity = system && system !== 'gradescope' ? identityOf(sender) : key;
    const cause = hasFiles(key) ? [] : diagnostics.filter(isCause);
    return [
      { identity, key, sender, late, attempts, hasFiles: hasFiles(key), entry: chosen.get(key), diagnostics: cause },
    ];
  });
  // The kind of its ids was not kept, so they are never exported.
  const rows = roster?.map(({ name, ids: [id = '', login = ''], email = '' }) => [name, id, login, email]);
  return {
    ...emptyRecord(problem, seed),
    earlierSeeds,
    settings: { timeLimit, memoryLimit },
    roster: rows && { source: 'The stored roster', table: [['name', 'id', 'login', 'email'], ...rows] },
    handins,
  };
}
