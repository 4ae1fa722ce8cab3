import { InputError } from '../../core/errors.ts';
import { grouped } from '../../core/wording.ts';
import { twinOf } from '../../problem/boards.ts';
import { OWN_BOARDS } from '../../problem/parts.ts';
import type { Problem } from '../../problem/problem.ts';
import { largestInput } from '../../problem/test-set.ts';
import { cellCount, formatSize, sameTiles, type Task } from '../../puzzle/board.ts';
import { relabel } from '../../puzzle/relabel.ts';
import type { Verdict } from '../../results/report-schema.ts';
import { timeOf } from '../../results/verdicts.ts';
import { distanceTable, isEnumerable } from '../../solver/distance-table.ts';
import type { HuntResult } from './hunt.ts';
import { boardCount, failingIndex, type Input, type Prober } from './prober.ts';

const MAX_BATCH = 16_384;
const MAX_INPUTS = 1024;
const ROUND_MS = 500;
/** A batch grows while it takes less than the first share of the time limit, and shrinks above the second. */
const QUICK = 0.05;
const SLOW = 0.3;
const GROWTH = 4;
const OUT_OF_RESOURCES: readonly Verdict[] = ['TLE', 'MLE', 'OLE'];

export function checkEnumerable({ goal, output }: Problem): void {
  if (isEnumerable(goal)) return;
  const orders = goal.tiles.reduce((product, _, index) => product * BigInt(index + 1), 1n);
  const count = grouped(output.unsolvable === null ? orders / 2n : orders);
  throw new InputError(
    (option) =>
      `There are ${count} boards of size ${formatSize(goal)} (${cellCount(goal)} cells), too many to check each. Leave out ${option('exhaustive')}.`,
  );
}

/**
 * Every board within the cap on moves, nearest first. Each unsolvable one comes right after the solvable one that it is
 * a swap away from.
 */
function everyTask({ goal, output, rules }: Problem): { total: number; at: (index: number) => Task } {
  const table = distanceTable(goal);
  const each = output.unsolvable === null ? 1 : 2;
  const isPlain = sameTiles(table.goal, goal);
  const at = (index: number): Task => {
    const plain = table.boardAt(Math.floor(index / each));
    const start = isPlain ? plain : relabel(plain, table.goal, goal);
    return { start: index % each === 0 ? start : twinOf(start), goal };
  };
  const { maxMoves = table.maxDepth } = rules;
  return { total: table.layerStarts[Math.min(maxMoves, table.maxDepth) + 1] * each, at };
}

/**
 * Checks every board. Where an input may hold several, batches grow while the program is quick, even past what the
 * problem promises. So a failure counts only once it recurs in an input that the program had to cope with.
 */
export async function exhaust(prober: Prober): Promise<HuntResult> {
  const { problem, session, options } = prober;
  const { total, at } = everyTask(problem);
  const promised = largestInput(problem);
  const started = performance.now();
  let ceiling = problem.input.cases === 'single' ? 1 : MAX_BATCH;
  let batch = Math.min(promised, ceiling);
  let inputCount = session.jobs;
  let checked = 0;
  while (checked < total) {
    const before = performance.now();
    const count = Math.min(total - checked, batch * inputCount);
    const solved = await prober.solve(Array.from({ length: count }, (_, index) => at(checked + index)));
    const inputs: Input[] = Array.from({ length: Math.ceil(count / batch) }, (_, index) =>
      solved.slice(index * batch, (index + 1) * batch),
    );
    const { passed, failure } = await prober.probe(inputs);
    checked += boardCount(inputs.slice(0, passed.length));
    if (failure) {
      const { length } = failure.input;
      const ranOut = OUT_OF_RESOURCES.includes(failure.result.verdict);
      if (length === 1 || (length <= promised && !ranOut))
        return { checked: checked + failingIndex(failure) + 1, failure };
      ceiling = ranOut || failingIndex(failure) === 0 ? Math.max(1, Math.floor(length / GROWTH)) : promised;
      batch = ceiling;
      // The answers before the wrong one were right. Some are asked for again, in case they led to it.
      checked += Math.max(0, failingIndex(failure) - (batch - 1));
      continue;
    }
    const share = Math.max(...passed.map(timeOf)) / session.tester.termsIn(OWN_BOARDS).limits.timeMs;
    if (share > SLOW) batch = Math.ceil(batch / 2);
    else if (share < QUICK && batch < ceiling) batch = Math.min(ceiling, batch * GROWTH);
    else if (performance.now() - before < ROUND_MS && inputCount < MAX_INPUTS && batch * inputCount < MAX_BATCH)
      inputCount *= 2;
    const remainingMs = ((performance.now() - started) / checked) * (total - checked);
    options.onProgress?.({ type: 'stress', checked, share: checked / total, remainingMs });
  }
  return { checked, failure: undefined };
}
