import { InputError } from '../core/errors.ts';
import type { LimitOptions, OptionsOf } from '../core/options.ts';
import { quoted } from '../core/wording.ts';
import type { Problem } from '../problem/problem.ts';
import { secretSeed } from '../problem/random.ts';
import type { Report } from '../results/report-schema.ts';
import type { GradingFolder, GradingRecord } from './grading-folder.ts';
import type { LabelledRow } from './rows.ts';

/** Two classes of this size with nobody in common are not one class. */
const CLASS_SIZE = 3;

/** The folder's record for this run. It throws if the folder belongs to another problem, or to another class. */
export function nextRecord(
  folder: GradingFolder,
  problem: Problem,
  rows: readonly LabelledRow[],
  previous: Report | undefined,
  options: Pick<OptionsOf<'grade'>, 'seed' | 'entry' | keyof LimitOptions>,
): GradingRecord {
  const old = folder.readRecord();
  if (old && previous && old.problem !== problem.name) {
    throw new InputError(
      (option) =>
        `${folder.path} holds grades for ${quoted(old.problem)}, not ${quoted(problem.name)}. Choose another ${option('out')}, or that problem with ${option('problem')}.`,
    );
  }
  const keys = new Set(rows.map(({ student }) => student.key));
  const earlier = previous?.submissions ?? [];
  if (
    Math.min(keys.size, earlier.length) >= CLASS_SIZE &&
    !earlier.some(({ student }) => keys.has(student?.key ?? ''))
  ) {
    throw new InputError(
      (option) => `${folder.path} holds the grades of another class. Choose another ${option('out')}.`,
    );
  }
  const seed = options.seed ?? old?.seed ?? secretSeed();
  const earlierSeeds = [...new Set(old ? [...old.earlierSeeds, old.seed] : [])].filter((other) => other !== seed);
  const chosen = (options.entry ?? []).map((choice) => {
    const [, who, file] = /^(.+?)=(.+)$/s.exec(choice) ?? [];
    const row = rows.find(({ student, label }) => student.key === who || label === who);
    if (!row)
      throw new InputError(
        (option) =>
          `${option('entry')} ${quoted(choice, 200)} names no student. Write STUDENT=FILE, with a name from grades.csv.`,
      );
    return [row.student.key, file];
  });
  const { timeLimit, memoryLimit } = options;
  return {
    formatVersion: 1,
    problem: problem.name,
    seed,
    earlierSeeds,
    timeLimit,
    memoryLimit,
    entries: { ...old?.entries, ...Object.fromEntries(chosen) },
  };
}
