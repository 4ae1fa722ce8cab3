// Looks students up on a roster. Each look-up is by one kind of evidence.

import { spellings, squashed } from './names.ts';
import type { Id, RosterEntry } from './roster.ts';

const NOBODY: readonly RosterEntry[] = [];

/** A spreadsheet drops the zeros at the start of a number. */
export function comparable(id: string): string {
  return id
    .trim()
    .toLowerCase()
    .replace(/^0+(?=\d+$)/, '');
}

export class Directory {
  private readonly entries = new Map<string, RosterEntry[]>();

  constructor(entries: readonly RosterEntry[]) {
    for (const entry of entries) {
      const { name, isNamed, ids, email, group } = entry;
      const keys = [
        ...ids.map(({ kind, value }) => `${kind} ${comparable(value)}`),
        ...(isNamed ? spellings(name).map((spelling) => `name ${spelling}`) : []),
        ...(email ? [`email ${comparable(email)}`, `mailbox ${comparable(email.split('@')[0])}`] : []),
        ...(group ? [`group ${squashed(group)}`] : []),
      ];
      for (const key of new Set(keys)) this.entries.getOrInsert(key, []).push(entry);
    }
  }

  withId({ kind, value }: Id): readonly RosterEntry[] {
    // A column headed "id" may hold either of the ids that a school itself gives out.
    const kinds = kind === 'login' ? ['login', 'number', 'mailbox'] : kind === 'number' ? ['number', 'login'] : [kind];
    return [...new Set(kinds.flatMap((one) => this.find(one, comparable(value))))];
  }

  withEmail(email: string): readonly RosterEntry[] {
    return this.find('email', comparable(email));
  }

  withName(name: string): readonly RosterEntry[] {
    return this.find('name', squashed(name));
  }

  inGroup(name: string): readonly RosterEntry[] {
    return this.find('group', squashed(name));
  }

  private find(kind: string, value: string): readonly RosterEntry[] {
    return this.entries.get(`${kind} ${value}`) ?? NOBODY;
  }
}
