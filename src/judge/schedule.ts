import { messageOf } from '../core/errors.ts';
import type { Test, TestGroup } from '../problem/test-set.ts';
import type { TestResult } from '../results/report-schema.ts';
import { notRun } from '../results/result.ts';
import { creditOf } from '../results/score.ts';
import { isFailure } from '../results/verdicts.ts';
import type { Sandbox } from '../sandbox/sandbox.ts';
import type { Runner } from '../sandbox/types.ts';
import type { Tester } from './tester.ts';

const MAX_BATCH = 128;
/** Each takes more than the whole time limit, so even a thorough run leaves a group after this many. */
const MAX_TIMEOUTS = 3;

export interface ScheduleOptions {
  /** Skip every test after the first failure. */
  readonly failFast?: boolean;
  /** Go on after a failure in an all-or-nothing group, as a report that may become a baseline must. */
  readonly isThorough?: boolean;
  /** The ids of the tests that failed in the baseline. They settle nothing, so that they hide no new failure. */
  readonly knownFailures?: ReadonlySet<string>;
  /** How many runners to use at once. The default is all. */
  readonly lanes?: number;
  readonly signal?: AbortSignal;
  readonly onResult?: (result: TestResult) => void;
}

/**
 * Runs tests on all of a sandbox's runners, in batches. A failure settles only the tests that come after it, so the
 * results do not depend on how many runners there are, or on which finishes first.
 */
class Schedule {
  private readonly tests: readonly Test[];
  private readonly options: ScheduleOptions;
  private readonly allOrNothing: ReadonlySet<string>;
  private readonly results: TestResult[] = [];
  /** The indexes of the tests to run, the next one last. */
  private readonly pending: number[];
  /** The indexes of the first failures that count toward settling each scope, in order. */
  private readonly failuresIn = new Map<string | undefined, number[]>();
  /** How many such failures settle it. */
  private readonly patience: number;
  private batchSize = 1;
  /** The test whose JE ended all testing. */
  private abandonedAt: number | undefined;

  constructor(tests: readonly Test[], groups: readonly TestGroup[], options: ScheduleOptions) {
    this.tests = tests;
    this.options = options;
    this.patience = options.isThorough && !options.failFast ? MAX_TIMEOUTS : 1;
    this.allOrNothing = new Set(
      groups.filter((group) => group.scoring === 'all-or-nothing').map((group) => group.name),
    );
    this.pending = [...tests.keys()].reverse();
  }

  /** A lane keeps its runner to the end, so that the program's files are copied there only once. */
  async runLane(sandbox: Sandbox, tester: Tester): Promise<void> {
    const { lanes = sandbox.jobs, signal } = this.options;
    let batch: number[] = [];
    const runBatches = async (runner: Runner): Promise<void> => {
      for (batch = this.takeBatch(lanes); batch.length > 0; batch = this.takeBatch(lanes)) {
        const tests = batch.map((index) => this.tests[index]);
        this.record(batch, await tester.run(runner, tests));
      }
    };
    await sandbox.use(runBatches, signal).catch((error: unknown) => {
      signal?.throwIfAborted();
      if (batch.length === 0) throw error;
      this.record(batch, [notRun(this.tests[batch[0]], 'JE', messageOf(error))]);
      // The submission can have no score now, so more runs would be wasted.
      this.pending.length = 0;
      this.abandonedAt = batch[0];
    });
  }

  finalResults(): TestResult[] {
    return this.tests.map((test, index) => {
      const result: TestResult | undefined = this.results[index];
      const settler = this.settlerOf(index);
      if (result && (settler === undefined || index === this.abandonedAt)) return result;
      return notRun(
        test,
        'SKIP',
        settler === undefined ? undefined : `Skipped, because ${this.tests[settler].id} failed.`,
      );
    });
  }

  private takeBatch(lanes: number): number[] {
    const size = Math.min(this.batchSize, Math.ceil(this.pending.length / lanes));
    const batch: number[] = [];
    while (batch.length < size && this.pending.length > 0) {
      const index = this.pending.pop() as number;
      if (this.settlerOf(index) === undefined) batch.push(index);
    }
    return batch;
  }

  private record(batch: readonly number[], results: readonly TestResult[]): void {
    results.forEach((result, place) => {
      const index = batch[place];
      this.results[index] = result;
      const scope = this.scopeOf(index);
      if (scope !== undefined && this.counts(result)) {
        const failures = [...(this.failuresIn.get(scope) ?? []), index].sort((a, b) => a - b);
        this.failuresIn.set(scope, failures.slice(0, this.patience));
      }
      this.options.onResult?.(result);
    });
    this.pending.push(...batch.slice(results.length).reverse());
    this.batchSize = Math.min(MAX_BATCH, results.length * (results.length === batch.length ? 2 : 1));
  }

  private counts(result: TestResult): boolean {
    // A failure that earns something leaves its group's points open.
    if (this.patience === 1) return isFailure(result) && (Boolean(this.options.failFast) || creditOf(result) === 0);
    return result.verdict === 'JE' || (result.verdict === 'TLE' && !this.options.knownFailures?.has(result.id));
  }

  /** The tests that stand or fall with this one share its scope. */
  private scopeOf(index: number): string | undefined {
    const { group } = this.tests[index];
    if (this.options.failFast) return '';
    return this.allOrNothing.has(group) ? group : undefined;
  }

  private settlerOf(index: number): number | undefined {
    const settler = this.failuresIn.get(this.scopeOf(index))?.[this.patience - 1];
    return settler !== undefined && settler < index ? settler : undefined;
  }
}

/** Results in the order of `tests`. */
export async function runTests(
  sandbox: Sandbox,
  tester: Tester,
  tests: readonly Test[],
  groups: readonly TestGroup[],
  options: ScheduleOptions,
): Promise<TestResult[]> {
  const schedule = new Schedule(tests, groups, options);
  await Promise.all(
    Array.from({ length: Math.min(options.lanes ?? sandbox.jobs, tests.length) }, () =>
      schedule.runLane(sandbox, tester),
    ),
  );
  return schedule.finalResults();
}
