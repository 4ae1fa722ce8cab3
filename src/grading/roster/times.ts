import { isTimeHeading } from './gradebooks.ts';
import { columnOf } from './headings.ts';
import type { Roster, RosterEntry } from './roster.ts';

/** As the roster writes them. */
export interface RosterTimes {
  readonly submitted: string | undefined;
  /** The student's own deadlines. */
  readonly due: readonly string[];
}

/** In any language, a worksheet's status ends like "Extension granted until: Friday, 8 January 2027, 11:59 PM". */
const EXTENSION = /[:：] ?(.*\d{4}.*?)(?: -|$)/;

export function timesIn({ table: [head], gradebook }: Roster): (entry: RosterEntry) => RosterTimes {
  const columns = head.map(columnOf);
  // The last of a worksheet's two times is that of the grade.
  const submitted =
    gradebook === 'moodle'
      ? head
          .slice(0, head.findLastIndex(isTimeHeading))
          .findLastIndex((heading, place) => isTimeHeading(heading) && !columns[place])
      : columns.indexOf('submitted');
  const [due, status] = [columns.indexOf('due'), columns.indexOf('status')];
  return ({ cells }) => ({
    submitted: /\d/.test(cells[submitted] ?? '') ? cells[submitted] : undefined,
    due: [cells[due] ?? [], EXTENSION.exec(cells[status]?.slice(0, 500) ?? '')?.[1] ?? []].flat(),
  });
}
