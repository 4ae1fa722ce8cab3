// Finds how a model is called, what its goal is and how it answers, by trying the usual conventions on easy boards.

import pMap from 'p-map';
import { ANY_FILE } from '../../core/invocation.ts';
import { RESULT_FILE } from '../../core/plan.ts';
import type { Session } from '../../judge/session.ts';
import { cellCount, formatSize } from '../../puzzle/board.ts';
import { type Calling, EXACT_READINGS, FREE_READINGS, type Goal, type Reading } from './conventions.ts';
import { type Draft, isRight, problemFrom, type Run, runModel } from './model.ts';

/** Far enough to need every direction. The second rules out luck. */
export const EASY_DEPTHS = [7, 10];
/** Most wrong conventions make a program search for ever, so only those that did get the longer time. */
export const QUICK_SECONDS = 0.5;
export const PATIENT_SECONDS = 4;
const MAX_PATIENT_TRIES = 2;
/** The search gives up after this many runs that had to be stopped. */
const MAX_SLOW = 24;
const MAX_ALIKE = 3;

export interface Convention {
  readonly calling: Calling;
  readonly goal: Goal;
  readonly reading: Reading;
  /** Other ways of calling that worked as well. */
  readonly alike?: readonly Calling[];
}

export function draftOf({ calling, goal, reading }: Convention): Draft {
  const { input, call } = calling;
  return { board: { size: formatSize(goal.board), goal: goal.written }, input, call, output: reading.output };
}

/** Each way to read what a run left, in each place where it left something. */
function readingsOf({ call, input }: Calling, { execution: { files = {} } }: Run): Reading[] {
  const isSingle = input.cases === undefined;
  const readings = [...(call?.function ? [] : EXACT_READINGS), ...(isSingle ? FREE_READINGS : [])];
  const [file] = Object.keys(files).filter((name) => name !== RESULT_FILE && !name.includes('/'));
  const inPlace = (from: string, place: string): Reading[] =>
    readings.map(({ description, output }) => ({
      description: `${description}, ${place}`,
      output: { ...output, from },
    }));
  return [
    ...(file ? inPlace(file, `in the file ${file}`) : []),
    ...readings,
    ...(call?.function ? inPlace('stdout', 'by printing it') : []),
  ];
}

/** Searches one build of a model. */
export class Discovery {
  /** What the first convention came to, for a message if none fits. */
  first: Run | undefined;
  private readonly isTimeUp: () => boolean;
  private readonly session: Session;

  /** `isTimeUp` ends the search. */
  constructor(session: Session, isTimeUp: () => boolean) {
    this.isTimeUp = isTimeUp;
    this.session = session;
  }

  async search(callings: readonly Calling[], goals: readonly Goal[]): Promise<Convention | undefined> {
    const slow: [Calling, Goal][] = [];
    for (const goal of goals) {
      const fitting = callings.filter(({ input }) => input.layout !== 'compact' || cellCount(goal.board) <= 10);
      const found: Convention[] = [];
      const tryOut = async (calling: Calling): Promise<void> => {
        const isWorthTrying = found.length > 0 ? found.length < MAX_ALIKE : slow.length < MAX_SLOW && !this.isTimeUp();
        const outcome = isWorthTrying && (await this.tryOut(calling, goal, QUICK_SECONDS));
        if (outcome === 'slow') slow.push([calling, goal]);
        else if (outcome) found.push(outcome);
      };
      await pMap(fitting, tryOut, { concurrency: this.session.jobs });
      const [first, ...others] = found.sort((a, b) => fitting.indexOf(a.calling) - fitting.indexOf(b.calling));
      if (first) return { ...first, alike: others.map(({ calling }) => calling) };
    }
    if (this.isTimeUp()) return undefined;
    const patiently = ([calling, goal]: [Calling, Goal]): Promise<Convention | 'slow' | undefined> =>
      this.tryOut(calling, goal, PATIENT_SECONDS);
    return (await Promise.all(slow.slice(0, MAX_PATIENT_TRIES).map(patiently))).find(
      (outcome) => typeof outcome === 'object',
    );
  }

  private async tryOut(calling: Calling, goal: Goal, seconds: number): Promise<Convention | 'slow' | undefined> {
    const open = problemFrom(draftOf({ calling, goal, reading: { description: '', output: { from: ANY_FILE } } }));
    let readings: Reading[] | undefined;
    for (const depth of EASY_DEPTHS) {
      const run = await runModel(this.session, open, depth, readings ? PATIENT_SECONDS : seconds);
      this.first ??= run;
      if (run.failure) return !run.failure.isExit ? 'slow' : undefined;
      readings = (readings ?? readingsOf(calling, run)).filter((reading) =>
        isRight(problemFrom(draftOf({ calling, goal, reading })), run),
      );
      if (readings.length === 0) return undefined;
    }
    return readings && { calling, goal, reading: readings[0] };
  }
}
