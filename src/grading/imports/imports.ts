import type { OptionNamer } from '../../core/errors.ts';
import type { Report } from '../../results/report-schema.ts';
import type { GradingRecord } from '../folder/record-schema.ts';
import type { GradebookSystem } from '../roster/gradebooks.ts';
import type { Roster } from '../roster/roster.ts';
import type { Row } from '../rows.ts';
import { brightspaceFile } from './brightspace.ts';
import { canvasFile } from './canvas.ts';
import type { Gradable, ImportContext, ImportFile } from './import-file.ts';
import { moodleFile, type TimeOfGrade } from './moodle.ts';

export interface Imports {
  /** By name. Undefined for one that cannot be written, and must not be left from an earlier run. */
  readonly files: ReadonlyMap<string, ImportFile | undefined>;
  readonly warnings: readonly string[];
  readonly changedAt: GradingRecord['changedAt'];
}

export function importsFor(
  rows: readonly Row[],
  gradable: readonly Gradable[],
  report: Report,
  roster: Roster | undefined,
  { settings, changedAt: earlier }: GradingRecord,
  nameOption: OptionNamer,
): Imports {
  const maxScore = report.submissions[0]?.maxScore ?? 0;
  const warnings: string[] = [];
  const contextFor = (system: GradebookSystem): ImportContext => ({
    rows: gradable,
    gradebook: roster?.gradebook === system ? roster : undefined,
    problem: report.problem,
    maxScore,
    points: settings.points,
    assignment: settings.assignment,
    nameOption,
    warn: (message) => warnings.push(message),
  });
  const now = new Date().toISOString().replace(/\.\d+Z$/, '+00:00');
  const changedAt: Record<string, string> = {};
  const timeOf: TimeOfGrade = (participant, grade, { decisions = [] }) => {
    const key = [participant, grade, ...decisions.map(({ at }) => at)].join(' ');
    changedAt[key] = earlier[key] ?? now;
    return changedAt[key];
  };
  // A class that is known to be on one system gets no grades for another, which would go by name alone.
  const systems = new Set([roster?.gradebook ?? [], ...rows.map(({ student }) => student.system ?? [])].flat());
  const isElsewhere = !systems.has('canvas') && (systems.has('moodle') || systems.has('brightspace'));
  const files = new Map([
    ['canvas.csv', canvasFile({ ...contextFor('canvas'), ...(isElsewhere && { rows: [] }) })],
    ['moodle.csv', moodleFile(contextFor('moodle'), timeOf)],
    ['brightspace.csv', brightspaceFile(contextFor('brightspace'))],
  ]);
  return { files, warnings, changedAt };
}
