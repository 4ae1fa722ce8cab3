import type { Reason } from '../../contract/check-answer.ts';
import { pathOf } from '../../contract/reference.ts';
import { messageOf } from '../../core/errors.ts';
import type { OptionsOf } from '../../core/options.ts';
import { withLocalEngine } from '../../judge/engine.ts';
import { type CompileFailure, Session } from '../../judge/session.ts';
import { problemFor } from '../../problem/choose-tests.ts';
import { freshSeed, Random } from '../../problem/random.ts';
import { generateTests, type TestSet } from '../../problem/test-set.ts';
import { formatTiles } from '../../puzzle/board.ts';
import type { Caller } from '../../results/events.ts';
import type { Evidence, Verdict } from '../../results/report-schema.ts';
import { withOwnIsolation } from '../../sandbox/own-isolation.ts';
import { readSubmission } from '../../submission/intake.ts';
import { checkEnumerable, exhaust } from './exhaustive.ts';
import { type HuntResult, hunt } from './hunt.ts';
import { type Failure, failingIndex, Prober } from './prober.ts';
import { Shrinker } from './shrink.ts';

const DEFAULT_SECONDS = 20;
const SHRINK_MS = 15_000;

export interface StressOptions extends OptionsOf<'stress'>, Caller {}

export interface StressFailure {
  /** Null if the program did not compile. */
  readonly board: readonly number[] | null;
  /** Null for an unsolvable board. */
  readonly optimal: number | null;
  readonly verdict: Verdict;
  readonly reason?: Reason;
  readonly message?: string;
  readonly hints?: string[];
  /** All the boards of the failing input, as `judge` takes them. */
  readonly boards: readonly string[];
  readonly evidence?: Evidence;
}

export interface StressResult {
  readonly checked: number;
  readonly failure: StressFailure | null;
  readonly seed: string;
  /** The problem's letters for udlr. */
  readonly letters: string;
}

/** Hunts for a board that a program gets wrong, and shrinks it. */
export async function stress(path: string, options: StressOptions = {}): Promise<StressResult> {
  const {
    seed = freshSeed(),
    exhaustive,
    count,
    time = count === undefined ? DEFAULT_SECONDS : Number.POSITIVE_INFINITY,
    signal,
  } = options;
  const problem = await problemFor(options);
  if (exhaustive) checkEnumerable(problem);
  const submission = await readSubmission(path, options);
  const budget = { ms: time * 1000, boards: count ?? Number.POSITIVE_INFINITY };
  const makeTests = (): Promise<TestSet> => generateTests(problem, seed, options);
  const search = async (built: Session | CompileFailure): Promise<Discovery> => {
    if (!(built instanceof Session)) {
      const message = built.compilerOutput;
      return { checked: 0, failure: { board: null, optimal: null, verdict: 'CE', message, boards: [] } };
    }
    const { session } = await built.inItsWay();
    const prober = new Prober(session, options);
    return shrunk(prober, await (exhaustive ? exhaust(prober) : hunt(prober, seed, budget)), seed, !exhaustive);
  };
  return withLocalEngine(problem, makeTests, await withOwnIsolation(options), async (engine) => {
    const project = await engine.programOf(submission, signal);
    options.onProgress?.({ type: 'building', submission: path });
    return {
      ...(await engine.judge.withSession(project, problem, signal, search)),
      seed,
      letters: problem.output.letters,
    };
  });
}

type Discovery = Pick<StressResult, 'checked' | 'failure'>;

async function shrunk(
  prober: Prober,
  { checked, failure }: HuntResult,
  seed: string,
  mayBeNearer: boolean,
): Promise<Discovery> {
  if (!failure) return { checked, failure: null };
  const { signal, onProgress } = prober.options;
  await prober.session.checkMachine([failure.result]);
  onProgress?.({ type: 'shrinking' });
  const shrinker = new Shrinker(prober, failure, SHRINK_MS);
  try {
    await shrinker.dropCases();
    if (mayBeNearer) await shrinker.moveNearer(new Random(seed, 'shrink'));
  } catch (error) {
    signal?.throwIfAborted();
    onProgress?.({ type: 'notice', message: `Shrinking stopped early: ${messageOf(error)}` });
  }
  return { checked, failure: await describe(prober, shrinker.failure) };
}

async function describe(prober: Prober, failure: Failure): Promise<StressFailure> {
  const { verdict, reason, message, hints, evidence } = await prober.explain(failure);
  const failed = failure.input[failingIndex(failure)];
  const boards = failure.input.map((task) =>
    (prober.problem.input.withGoal ? [task.start, task.goal] : [task.start])
      .map(({ tiles }) => formatTiles(tiles))
      .join(' -> '),
  );
  return {
    board: failed.start.tiles,
    optimal: pathOf(failed)?.length ?? null,
    verdict,
    reason,
    message,
    hints,
    boards,
    evidence,
  };
}
