import { groupBy } from '../core/group-by.ts';
import { fingerprint } from '../platform/hash.ts';
import { type Project, textsOf } from '../submission/project.ts';
import type { Row } from './rows.ts';

/** A whole class may hand in the starter code, and then each row names only some of the others. */
const MAX_TWINS = 20;

/** File names, white space and unused files do not count. Undefined if nothing else is there. */
export function sourceIdOf(project: Project): string | undefined {
  const sources = textsOf(project)
    .map((text) => text.replace(/\s+/g, ''))
    .filter(Boolean);
  return sources.length > 0 ? fingerprint(sources.map(fingerprint).sort()) : undefined;
}

/** The labels of the rows that have the same source as each row, apart from its own team's. */
export function twinsOf(rows: readonly Row[]): Map<Row, string[]> {
  const teamOf = ({ student }: Row): string => student.group ?? `/${student.key}`;
  const alike = groupBy(
    rows.filter(({ handin }) => handin?.sourceId),
    ({ handin }) => handin?.sourceId,
  );
  return new Map(
    [...alike.values()].flatMap((copies) => {
      const some = copies.slice(0, 2 * MAX_TWINS);
      return copies.map((row) => [
        row,
        some
          .filter((other) => teamOf(other) !== teamOf(row))
          .slice(0, MAX_TWINS)
          .map(({ label }) => label),
      ]);
    }),
  );
}
