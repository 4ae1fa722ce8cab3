import { uniformBoard } from '../../problem/boards.ts';
import { Random } from '../../problem/random.ts';
import { isAnswerable } from '../../problem/sources.ts';
import { generateTests, intoTests, largestInput, type Test } from '../../problem/test-set.ts';
import { isEnumerable } from '../../solver/distance-table.ts';
import { boardCount, type Failure, failingIndex, type Input, type Prober } from './prober.ts';

const UNIFORM_BOARDS = 200;
/** The clock is read between probes, which are sized to take about this long. */
const PROBE_MS = 300;

export interface HuntResult {
  readonly checked: number;
  readonly failure: Failure | undefined;
}

/** The problem's own tests are the likeliest to fail, so each round is those under a new seed, and then plain boards. */
async function roundOf(prober: Prober, seed: string): Promise<Test[]> {
  const { problem, options } = prober;
  const testSet = await generateTests(problem, seed, { ...options, onProgress: undefined });
  // Every board is put to the problem's main call, whichever group it comes from.
  const tests = testSet.tests.filter(({ cases }) => cases.every((task) => isAnswerable(problem, task)));
  // On a larger size, a uniform board may be deeper than the problem promises.
  if (!isEnumerable(problem.goal) || problem.rules.maxMoves !== undefined) return [...tests];
  const random = new Random(seed, 'uniform');
  const { goal, output } = problem;
  const tasks = Array.from({ length: UNIFORM_BOARDS }, (_, index) => ({
    start: uniformBoard(random, goal, output.unsolvable === null || index % 10 < 9),
    goal,
  }));
  return [...tests, ...intoTests(problem, 'uniform', await prober.solve(tasks), largestInput(problem))];
}

/** Runs fresh boards until one fails, or either budget ends. */
export async function hunt(prober: Prober, seed: string, budget: { ms: number; boards: number }): Promise<HuntResult> {
  const started = performance.now();
  const isSpent = (): boolean => checked >= budget.boards || performance.now() - started >= budget.ms;
  let checked = 0;
  let probeSize = prober.session.jobs;
  let firstInputs = new Set<string>();
  for (let round = 0; !isSpent(); round++) {
    const tests = await roundOf(prober, round === 0 ? seed : `${seed} ${round}`);
    const queue = tests.filter(({ input }) => !firstInputs.has(input)).map(({ cases }) => cases);
    if (round === 0) firstInputs = new Set(tests.map(({ input }) => input));
    if (queue.length === 0) break;
    while (queue.length > 0 && (checked === 0 || !isSpent())) {
      const inputs = within(queue.splice(0, probeSize), budget.boards - checked);
      const before = performance.now();
      const { passed, failure } = await prober.probe(inputs);
      checked += boardCount(inputs.slice(0, passed.length));
      if (failure) return { checked: checked + failingIndex(failure) + 1, failure };
      if (performance.now() - before < PROBE_MS / 2) probeSize = Math.min(2 * probeSize, UNIFORM_BOARDS);
      const elapsed = performance.now() - started;
      const share = Math.max(checked / budget.boards, elapsed / budget.ms);
      prober.options.onProgress?.({ type: 'stress', checked, share, remainingMs: elapsed / share - elapsed });
    }
  }
  return { checked, failure: undefined };
}

function within(inputs: readonly Input[], boards: number): Input[] {
  let left = boards;
  return inputs
    .map((input) => {
      const kept = input.slice(0, left);
      left -= kept.length;
      return kept;
    })
    .filter((input) => input.length > 0);
}
