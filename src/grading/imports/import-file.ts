import type { OptionNamer } from '../../core/errors.ts';
import type { Cell } from '../../report/csv.ts';
import type { IdKind, Report, SubmissionResult } from '../../results/report-schema.ts';
import { roundScore } from '../../results/score.ts';
import type { GradeSettings, GradingRecord } from '../folder/record-schema.ts';
import { squashed } from '../roster/names.ts';
import type { Roster } from '../roster/roster.ts';
import type { Row } from '../rows.ts';

/** A row whose student is certain, and who has a score. No other goes into an import file, so none erases a grade. */
export interface Gradable extends Row {
  readonly result: SubmissionResult;
  /** Of the full score. Extra credit takes it past 1. */
  readonly share: number;
  readonly hasNamesake: boolean;
}

export interface ImportContext extends Pick<GradeSettings, 'points' | 'assignment'> {
  readonly rows: readonly Gradable[];
  /** Set if it is this system's own file. */
  readonly gradebook: Roster | undefined;
  readonly problem: string;
  readonly maxScore: number;
  readonly nameOption: OptionNamer;
  readonly warn: (message: string) => void;
}

export interface ImportFile {
  /** The rows above the grades. */
  readonly head: readonly (readonly Cell[])[];
  readonly rows: readonly (readonly Cell[])[];
  readonly points: number;
  /** The heading of the gradebook's column that was filled in. */
  readonly assignment?: string;
}

/** `report` has a result for each of `rows`, in their order. */
export function gradableRows(
  rows: readonly Row[],
  report: Report,
  roster: Roster | undefined,
  { handins }: GradingRecord,
): Gradable[] {
  // A student whose row was removed is still in the course.
  const everyone: readonly { name: string }[] = roster?.entries ?? handins.map(({ sender }) => sender);
  const byName = Map.groupBy(everyone, ({ name }) => squashed(name));
  return rows.flatMap((row, index) => {
    const result = report.submissions[index];
    const { score, maxScore } = result;
    if (score === null || row.student.isUnmatched) return [];
    const hasNamesake = byName.get(squashed(row.student.name))?.length !== 1;
    return { ...row, result, share: maxScore && score / maxScore, hasNamesake };
  });
}

export function idOfKind({ ids }: Row, wanted: IdKind): string | undefined {
  return ids.find(({ kind }) => kind === wanted)?.value;
}

/** A number from a gradebook, in which a comma may be the decimal mark. Undefined unless it is above 0. */
export function positiveNumber(cell = ''): number | undefined {
  return /^\d+([.,]\d+)?$/.test(cell) ? Number(cell.replace(',', '.')) || undefined : undefined;
}

/** The gradebook knows what its assignment is worth. */
export function pointsFor(
  ownMaximum: number | undefined,
  { points, maxScore, nameOption, warn }: ImportContext,
): number {
  if (ownMaximum && points && points !== ownMaximum)
    warn(
      `The roster's assignment is out of ${ownMaximum}, so its import file does not follow ${nameOption('points', String(points))}.`,
    );
  return ownMaximum ?? points ?? maxScore;
}

/** Rounding never takes it past the maximum. Only extra credit does. */
export function gradeOf({ share }: Gradable, points: number): number {
  return share > 1 ? roundScore(share * points) : Math.min(points, roundScore(share * points));
}
