import { InputError } from '../../core/errors.ts';
import { clip } from '../../core/wording.ts';
import { Engine } from '../../judge/engine.ts';
import type { LocalJudge } from '../../judge/local-judge.ts';
import { programFinderFor } from '../../judge/programs.ts';
import { Session } from '../../judge/session.ts';
import type { Problem } from '../../problem/problem.ts';
import { generateTests, type TestSet } from '../../problem/test-set.ts';
import type { SubmissionResult } from '../../results/report-schema.ts';
import type { Submission } from '../../submission/submission.ts';
import type { Calling, Goal } from './conventions.ts';
import { Discovery, EASY_DEPTHS, PATIENT_SECONDS, QUICK_SECONDS } from './discover.ts';
import { isRight, problemFrom, runModel } from './model.ts';
import { type Drafted, draftFor } from './tests-for.ts';

const SEARCH_SECONDS = 20;

/** One model on one machine. */
export class Study {
  /** What went wrong first, for a message if nothing fits. */
  trouble: string | undefined;
  /** Why its files make no program, though they may still have a function. */
  refusal: InputError | undefined;
  private readonly deadline = performance.now() + SEARCH_SECONDS * 1000;
  private readonly judge: LocalJudge;
  private readonly model: Submission;
  private readonly signal: AbortSignal | undefined;

  constructor(judge: LocalJudge, model: Submission, signal: AbortSignal | undefined) {
    this.judge = judge;
    this.model = model;
    this.signal = signal;
  }

  get isTimeUp(): boolean {
    return performance.now() > this.deadline;
  }

  /** Undefined if the model has no such program or function, or does not build so. */
  async withBuild<T>(problem: Problem, work: (session: Session) => Promise<T>): Promise<T | undefined> {
    const findPrograms = await programFinderFor(problem);
    try {
      const project = findPrograms(this.model).byReading();
      if (problem.call?.function && !project.isCalled) return undefined;
      return await this.judge.withSession(project, problem, this.signal, async (built) => {
        if (built instanceof Session) return work(built);
        if (!problem.call?.function) this.trouble ??= `It does not compile:\n${clip(built.compilerOutput, 1000)}`;
        return undefined;
      });
    } catch (error) {
      if (!(error instanceof InputError && error.diagnostic)) throw error;
      if (!problem.call?.function) this.refusal ??= error;
      return undefined;
    }
  }

  async solves(course: Problem): Promise<boolean> {
    const tryOut = async (session: Session): Promise<boolean> =>
      isRight(
        course,
        await runModel(session, course, EASY_DEPTHS[0], course.call?.function ? PATIENT_SECONDS : 2 * QUICK_SECONDS),
      );
    return Boolean(await this.withBuild(course, tryOut));
  }

  discover(callings: readonly Calling[], goals: readonly Goal[]): Promise<Drafted | undefined> {
    return this.withBuild(problemFrom({ board: { size: '3x3' }, call: callings[0].call }), async (session) => {
      const discovery = new Discovery(session, () => this.isTimeUp);
      const convention = await discovery.search(callings, goals);
      if (convention) return draftFor(session, convention);
      const { failure, execution } = discovery.first ?? {};
      if (failure && execution) await session.checkMachine([{ verdict: failure.verdict, evidence: execution }]);
      const written = clip(`${execution?.stdout}${execution?.stderr}`.trim(), 500);
      this.trouble ??= `With ${callings[0].description}: ${failure?.message ?? 'no right answer was found.'}\n${written}`;
      return undefined;
    });
  }

  /** Its result on all of a problem's tests, with time to spare. */
  async resultOn(problem: Problem): Promise<SubmissionResult> {
    const makeTests = (): Promise<TestSet> => generateTests(problem, 'like', { signal: this.signal });
    const engine = new Engine({ judge: this.judge, findPrograms: await programFinderFor(problem), makeTests });
    return engine.submit(this.model, { signal: this.signal });
  }
}
