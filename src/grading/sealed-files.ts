import { basename } from 'node:path';
import { isArchive } from '../platform/archive.ts';
import type { FileEntry } from '../platform/files.ts';
import type { Findings } from '../results/report-schema.ts';
import { pathsOf } from '../submission/entry/source.ts';
import { type Project, textsOf } from '../submission/project.ts';
import type { Submission } from '../submission/submission.ts';

const UNOPENABLE = /\.(rar|7z|gz|bz2|xz|zst|lzma|tbz2?|txz|zipx|ace|arj|cab|sit|sitx|dmg|iso|egg|alz|z\d\d|\d\d\d)$/i;
const UNOPENABLE_START = /^(Rar!|7z\xbc\xaf)/;

function isUnopenable({ path, content }: FileEntry): boolean {
  return (
    !isArchive(path) &&
    (UNOPENABLE.test(path) || UNOPENABLE_START.test(Buffer.from(content.subarray(0, 4)).toString('latin1')))
  );
}

/** The file in which the real work may lie, if what was judged in its place fell short. */
export function sealedFileIn(
  { files, links = [], entry }: Submission,
  project: Project,
  { verdict, tests }: Findings,
): string | undefined {
  if (verdict === 'AC' || verdict === 'JE' || entry !== undefined) return undefined;
  const others = files.filter(({ path }) => path !== project.entry);
  const sources = textsOf(project, project.language.id === 'executable' ? [project.entry] : project.used);
  const hasAnswered = tests.some((test) => test.verdict === 'AC' || Boolean(test.evidence?.output?.trim()));
  // A program that works and names the file reads it as data.
  const isData = (path: string): boolean => hasAnswered && sources.some((text) => text.includes(basename(path)));
  const sealed = [...pathsOf(others.filter(isUnopenable)), ...links].find((path) => !isData(path));
  // A blank file, or a script that only starts something else, is no attempt at the problem.
  const isHollow =
    !hasAnswered && (project.language.id === 'executable' || sources.every((text) => text.trim() === ''));
  return (
    sealed ??
    (isHollow ? others.find(({ path, content }) => content.length > 0 && !/(^|\/)readme/i.test(path))?.path : undefined)
  );
}
