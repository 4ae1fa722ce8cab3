// Whether a folder holds one student's work, or several students'.
import { isArchive } from '../../platform/archive.ts';
import { isCourseName, systemOf } from './course-systems.ts';
import type { Item } from './items.ts';
import { contentsOf, workIn } from './items.ts';
import type { Acquaintance } from './sent-file.ts';

const PROJECT_NAME =
  /^(main|solver?|solution|board|n?puzzle|eight(puzzle)?|astar|ida(star)?|bfs|dfs|search|node|state|utils?|heuristics?|driver|run|app|src|lib|include|tests?|makefile|cmakelists|requirements|package|cargo|report)$/;
const CLASS_NAME =
  /submissions|class|students|^(late|download|export|all|hw|homework|assignment|lab|project|pa)s?[\d _-]*$/i;
const SECTION_NAME =
  /^(section|sec|sect|tutorial|tut|recitation|period|cohort|lab)([ _-]*\d+[a-z]?|[ _-]+[a-z]\d*)$|^(section|tutorial)[a-z]\d*$/i;
/** A zip's one folder with this many unknown names in it is a class. */
const CLASS_SIZE = 3;

function isMost(items: readonly Item[], test: (item: Item) => boolean): boolean {
  return items.filter(test).length * 2 > items.length;
}

function isProjectPart({ stem }: Item): boolean {
  return PROJECT_NAME.test(stem.toLowerCase().replace(/[\d _-]/g, ''));
}

export function isProject(items: readonly Item[], known: Acquaintance): boolean {
  return isMost(items, (item) => isProjectPart(item) && !known.isStudent(item.stem));
}

export function soundsLikeClass(name: string): boolean {
  return CLASS_NAME.test(name);
}

export function soundsLikeSection(name: string): boolean {
  return SECTION_NAME.test(name);
}

/** Undefined if neither a course system's names nor the known students tell. */
function holdsStudents(folder: Item, known: Acquaintance): boolean | undefined {
  if (!folder.isFolder || folder.files.some(({ path }) => isCourseName(path)) || known.isStudent(folder.name))
    return false;
  const inner = workIn(contentsOf(folder));
  if (isMost(inner, ({ stem }) => known.isStudent(stem))) return true;
  // Students name their own files in ways that a lone Canvas name could be taken for.
  const system = systemOf(contentsOf(folder), known);
  if (system && (system !== 'canvas' || inner.length > 1 || soundsLikeClass(folder.name))) return true;
  return isProject(inner, known) ? false : undefined;
}

export function isSection(folder: Item, expectsSections: boolean, known: Acquaintance): boolean {
  const isLikely = soundsLikeSection(folder.name) || known.isSection(folder.name);
  return holdsStudents(folder, known) ?? (isLikely || (expectsSections && workIn(contentsOf(folder)).length > 1));
}

/** Whether the only item of a download wraps the class. Undefined if it could as well be one student's folder. */
export function isWrapper(folder: Item, isZip: boolean, known: Acquaintance): boolean | undefined {
  const evidence = holdsStudents(folder, known);
  if (evidence !== undefined) return evidence;
  const inner = workIn(contentsOf(folder));
  if (soundsLikeClass(folder.name)) return inner.length > 0;
  if (inner.length < 2 || inner.some(isProjectPart)) return false;
  if (inner.every((item) => item.isFolder || isArchive(item.name))) return true;
  return isZip && (inner.length >= CLASS_SIZE || undefined);
}
