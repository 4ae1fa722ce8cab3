import { decodeText } from '../platform/files.ts';
import { fingerprint } from '../platform/hash.ts';
import type { SubmissionResult } from '../results/report-schema.ts';
import type { Project } from '../submission/project.ts';

/** A whole class may hand in the starter code, and then each row names only some of the others. */
const MAX_TWINS = 20;

/** File names, white space and unused files do not count. */
export function sourceIdOf({ files, used }: Project): string {
  const sources = files.filter(({ path }) => used.includes(path));
  return fingerprint(sources.map(({ content }) => fingerprint(decodeText(content).replace(/\s+/g, ''))).sort());
}

export function withTwins(rows: readonly { result: SubmissionResult; sourceId?: string }[]): SubmissionResult[] {
  const namesBySource = new Map<string | undefined, string[]>();
  for (const { sourceId, result } of rows) {
    if (sourceId && !namesBySource.get(sourceId)?.push(result.name)) namesBySource.set(sourceId, [result.name]);
  }
  return rows.map(({ sourceId, result }) => {
    const sameAs = namesBySource
      .get(sourceId)
      ?.slice(0, MAX_TWINS + 1)
      .filter((name) => name !== result.name);
    return result.student && sameAs?.length ? { ...result, student: { ...result.student, sameAs } } : result;
  });
}
