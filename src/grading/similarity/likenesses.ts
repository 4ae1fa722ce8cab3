// Whom each row's code is the same as, or much like.

import { fingerprint } from '../../platform/hash.ts';
import type { Student } from '../../results/report-schema.ts';
import type { SimilarWork } from '../../results/similar-work.ts';
import { type Project, textsOf } from '../../submission/project.ts';
import type { Row } from '../rows.ts';

/** A whole class may hand in the starter code, and then each row names only some of the others. */
const MAX_TWINS = 20;
/** A roster's larger groups are sections, whose members work alone. */
const MAX_TEAM_SIZE = 6;

/** File names, white space and unused files do not count. Undefined if nothing else is there. */
export function sourceIdOf(project: Project): string | undefined {
  const sources = textsOf(project)
    .map((text) => text.replace(/\s+/g, ''))
    .filter(Boolean);
  return sources.length > 0 ? fingerprint(sources.map(fingerprint).sort()) : undefined;
}

/** Gives the same name to the rows that may share their code. */
export function teamFinder(rows: readonly Row[]): (row: Row) => string {
  const groups = Map.groupBy(rows, ({ entry }) => entry?.group);
  return ({ student, entry }) => {
    const isTeam = (groups.get(entry?.group)?.length ?? 0) <= MAX_TEAM_SIZE;
    return student.group ?? (isTeam ? entry?.group : undefined) ?? `/${student.key}`;
  };
}

export function likenessesOf(
  rows: readonly Row[],
  similar: SimilarWork,
): (row: Row) => Pick<Student, 'sameAs' | 'similar'> {
  const teamOf = teamFinder(rows);
  const bySource = Map.groupBy(rows, ({ handin }) => handin?.sourceId);
  const byKey = Map.groupBy(rows, ({ handin }) => handin?.key);
  const closest = new Map(similar.closest);
  return (row) => {
    const { key = '', sourceId } = row.handin ?? {};
    const copies = (sourceId && bySource.get(sourceId)?.slice(0, 2 * MAX_TWINS)) || [];
    const sameAs = copies
      .filter((other) => teamOf(other) !== teamOf(row))
      .slice(0, MAX_TWINS)
      .map(({ label }) => label);
    const alike = (closest.get(key) ?? []).flatMap((other) =>
      (byKey.get(other.key) ?? []).map(({ label }) => ({ name: label, share: other.share })),
    );
    return { sameAs: sameAs.length > 0 ? sameAs : undefined, similar: alike.length > 0 ? alike : undefined };
  };
}
