// Whether a folder holds one student's work, or several students'.
import { isArchive } from '../../platform/archive.ts';
import { isCourseName, systemOf } from './course-systems.ts';
import { contentsOf, type Item, workIn } from './items.ts';
import type { Acquaintance } from './sent-file.ts';

/** What students call the parts of a program, and what nobody is called. */
const PART_NAMES = new Set(
  `main solver solve solution board astar ida idastar bfs dfs search node state util utils heuristic heuristics driver run
   app src srcs source lib libs include headers bin debug release test tests doc docs report images assets scripts css js
   cpp java python gui license makefile`.split(/\s+/),
);
const PART_WORD = /puzzle|solver|a_?-?star/i;
const BUILD_FILE =
  /^(cargo\.toml|go\.mod|pom\.xml|package\.json|pyproject\.toml|cmakelists\.txt|.*\.(sln|vcxproj|csproj|pro|gradle|h|hpp))$/i;
const CLASS_NAME =
  /submissions|class|students|^(late|download|export|all|hw|homework|assignment|lab|project|pa)s?[\d _-]*$/i;
const SECTION_NAME =
  /^(section|sec|sect|tutorial|tut|recitation|period|cohort|lab)([ _-]*\d+[a-z]?|[ _-]+[a-z]\d*)$|^(section|tutorial)[a-z]\d*$/i;
/** A zip's one folder with this many unknown names in it is a class. */
const CLASS_SIZE = 3;
const SMALL_PROJECT = 6;
/** One in this many of a program's parts has a usual name, at the least. */
const PARTS_AT_LEAST = 8;

function isMost(items: readonly Item[], test: (item: Item) => boolean): boolean {
  return items.filter(test).length * 2 > items.length;
}

function isProjectPart({ name, stem }: Item): boolean {
  return PART_NAMES.has(stem.toLowerCase().replace(/[\d _-]/g, '')) || BUILD_FILE.test(name);
}

/**
 * How much these look like the parts of one program. A class's folder may have one such item too, like a model solution,
 * and all of its files may be named after the assignment.
 */
export function projectLikeness(items: readonly Item[], known: Acquaintance): 'clear' | 'possible' | 'none' {
  const unknown = items.filter(({ stem }) => !known.isStudent(stem));
  const parts = unknown.filter(isProjectPart).length;
  const alike = unknown.filter((item) => isProjectPart(item) || PART_WORD.test(item.stem)).length;
  const isUniform = alike === items.length && !(alike === 1 && items[0].isFolder);
  if (parts === 0) return alike > 0 && !isUniform && items.length <= SMALL_PROJECT ? 'possible' : 'none';
  if (alike * 2 > items.length) return 'clear';
  const isEnough = items.length <= (alike > 1 ? alike * PARTS_AT_LEAST : CLASS_SIZE);
  return unknown.length === items.length && isEnough ? 'possible' : 'none';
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
  // A student's own data files, such as board_3_1_easy.txt, can look like Canvas's.
  const system = systemOf(contentsOf(folder), known);
  const isAllNamed = inner.length > 1 && inner.every(({ name }) => isCourseName(name));
  if (system && (system !== 'canvas' || isAllNamed || soundsLikeClass(folder.name))) return true;
  return projectLikeness(inner, known) === 'clear' ? false : undefined;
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
  if (inner.length < 2 || projectLikeness(inner, known) === 'possible') return false;
  if (inner.every((item) => item.isFolder || isArchive(item.name))) return true;
  return isZip && (inner.length >= CLASS_SIZE || undefined);
}
