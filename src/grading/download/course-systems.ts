import type { ListedFile } from '../../platform/archive.ts';
import { isSystemLitter } from '../../submission/litter.ts';
import type { SystemName } from '../sender.ts';
import { BLACKBOARD } from './blackboard.ts';
import { BRIGHTSPACE } from './brightspace.ts';
import { CANVAS } from './canvas.ts';
import { GRADESCOPE } from './gradescope.ts';
import { MOODLE } from './moodle.ts';
import type { Acquaintance, CourseSystem } from './sent-file.ts';

/** The looser a system's names, the later it is tried. */
export const SYSTEMS: Readonly<Record<SystemName, CourseSystem>> = {
  gradescope: GRADESCOPE,
  moodle: MOODLE,
  blackboard: BLACKBOARD,
  brightspace: BRIGHTSPACE,
  canvas: CANVAS,
};

export function isCourseName(path: string): boolean {
  return Object.values(SYSTEMS).some((system) => system.isNamed(path));
}

/** Whether the system could have written most of these files. */
function isFrom(name: SystemName, files: readonly ListedFile[], known: Acquaintance): boolean {
  const system = SYSTEMS[name];
  if (system === GRADESCOPE) return files.some(({ path }) => system.isNamed(path));
  const own = files.filter(
    ({ path }) => !isSystemLitter(path.split('/')[0]) && !/^(readme(\.\w+)?|index\.html?)$/i.test(path),
  );
  const named = own.filter(({ path }) => system.isNamed(path)).length;
  const count = system.countPlausible?.(own, known) ?? named;
  // A folder that someone added counts once, however much it holds.
  const others = new Set(own.filter(({ path }) => !system.isNamed(path)).map(({ path }) => path.split('/')[0])).size;
  const doubtful = named - count;
  return count > 0 && count >= others + doubtful && count > doubtful;
}

export function systemOf(files: readonly ListedFile[], known: Acquaintance): SystemName | undefined {
  return (Object.keys(SYSTEMS) as SystemName[]).find((name) => isFrom(name, files, known));
}
