import { listed } from '../../core/wording.ts';
import { squashed, wordsIn } from '../roster/names.ts';
import type { ImportContext } from './import-file.ts';

/** One of a gradebook's columns of grades. */
export interface Assignment {
  readonly heading: string;
  readonly title: string;
  readonly place: number;
  readonly maximum: number | undefined;
}

function fitting(
  assignments: readonly Assignment[],
  { assignment: wanted, problem, gradebook }: ImportContext,
): Assignment[] {
  const mentions = (words: string) => (one: Assignment) =>
    ` ${wordsIn(one.title).join(' ')} `.includes(` ${wordsIn(words).join(' ')} `);
  if (wanted !== undefined) {
    const exact = assignments.filter(({ heading, title }) =>
      [heading, title].some((name) => squashed(name) === squashed(wanted)),
    );
    return exact.length > 0 ? exact : assignments.filter(mentions(wanted));
  }
  // A column that has grades may be another assignment's, however it is named.
  const isEmpty = ({ place }: Assignment): boolean => !gradebook?.entries.some(({ cells }) => cells[place]);
  return (assignments.length === 1 ? assignments : assignments.filter(mentions(problem))).filter(isEmpty);
}

/**
 * The column to fill in. With no gradebook, or none in it, it is `undefined` and the file gets a new column. It is
 * `unclear` if the grades could go into the wrong column, or into the right one unscaled.
 */
export function chooseAssignment(
  assignments: readonly Assignment[],
  context: ImportContext,
): Assignment | undefined | 'unclear' {
  const found = fitting(assignments, context);
  if (found.length === 1) return found[0];
  if (assignments.length === 0 || (context.points !== undefined && found.length === 0)) return undefined;
  const { gradebook, nameOption, warn } = context;
  warn(
    `No import file was written for ${gradebook?.source}, because it is unclear which column to fill in. ` +
      `Give ${nameOption('assignment')} one of: ${listed(
        assignments.map(({ title }) => title),
        20,
        '; ',
      )}.`,
  );
  return 'unclear';
}
