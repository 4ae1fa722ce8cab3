// Writes the problem that an instructor's model solution solves.

import { cp } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { InputError } from '../../core/errors.ts';
import type { OptionsOf } from '../../core/options.ts';
import { plural } from '../../core/wording.ts';
import { LocalJudge } from '../../judge/local-judge.ts';
import { loadProblem } from '../../problem/problem.ts';
import type { Caller } from '../../results/events.ts';
import { withOwnIsolation } from '../../sandbox/own-isolation.ts';
import { readSources } from '../../submission/identify.ts';
import { readSubmission } from '../../submission/intake.ts';
import { loadLanguages } from '../../submission/languages.ts';
import { checkEmpty } from '../init.ts';
import { type Calling, functionCallings, goalsFor, programCallings } from './conventions.ts';
import { PATIENT_SECONDS } from './discover.ts';
import { problemFrom } from './model.ts';
import { Study } from './study.ts';
import { writeCourse, writeDraft } from './write.ts';

/** The bundled assignments, each with a word that its solutions have. Princeton's would pass for Berkeley's. */
const COURSES = {
  princeton: /Solver/,
  cs61b: /Solver/,
  penn: /TilePuzzle/,
  cs540: /print_succ/,
  'leetcode-773': /sliding_?puzzle/i,
  columbia: /path_to_goal/,
  'ucr-cs170': /uniform/i,
  nyu: /open|fstream|File/,
};

export interface LikeOptions extends OptionsOf<'init'>, Caller {}

/** Returns what it found, a sentence each. */
export async function initLike(folder: string, path: string, options: LikeOptions): Promise<string[]> {
  checkEmpty(folder);
  const model = await readSubmission(path, options);
  const { own: sources } = readSources(model, await loadLanguages(), undefined);
  const judge = new LocalJudge({
    ...(await withOwnIsolation(options)),
    timeLimit: 4 * PATIENT_SECONDS,
    memoryLimit: 2048,
  });
  const study = new Study(judge, model, options.signal);
  const keepModel = (): Promise<void> =>
    cp(path, join(folder, 'submissions', 'accepted', basename(resolve(path))), { recursive: true });
  try {
    for (const [name, word] of Object.entries(COURSES)) {
      if (!sources.some(({ text }) => word.test(text))) continue;
      const course = await loadProblem(name);
      if (!(await study.solves(course))) continue;
      const findings = await writeCourse(folder, course, await study.resultOn(course));
      await keepModel();
      return findings;
    }
    const goals = goalsFor(sources);
    const batches = [programCallings(sources), ...functionCallings(sources)].filter(({ length }) => length > 0);
    const tried: Calling[] = [];
    for (const callings of batches) {
      if (study.isTimeUp) break;
      tried.push(...callings);
      const drafted = await study.discover(callings, goals);
      if (!drafted) continue;
      const anyPath = { ...drafted.draft, rules: { shortest: problemFrom(drafted.draft).output.answer === 'count' } };
      const findings = await writeDraft(folder, drafted, await study.resultOn(problemFrom(anyPath)));
      await keepModel();
      return findings;
    }
    throw study.refusal ?? noFit(path, tried, goals.length, study.trouble);
  } finally {
    await judge.close();
  }
}

function noFit(path: string, callings: readonly Calling[], goals: number, trouble = ''): InputError {
  const ways = [...new Set(callings.map(({ description }) => description))];
  return new InputError((option) =>
    [
      `${path} solved no easy board under any usual convention, so nothing was written. These were tried:`,
      '  each bundled assignment that its source resembles',
      ...ways.map((way) => `  ${way}`),
      ways.length > 0
        ? `They were tried with up to ${plural(goals, 'goal')}, and with every notation.`
        : 'Its source reads no input, and defines no function that is named like a solver.',
      trouble.trim(),
      `Start from the nearest problem with ${option('from')}, and set "call" in its problem.json.`,
    ]
      .filter(Boolean)
      .join('\n'),
  );
}
