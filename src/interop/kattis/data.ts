import { pathOf, type SolvedTask } from '../../contract/reference.ts';
import type { FileEntry } from '../../platform/files.ts';
import { intoTests, largestInput, type Test, type TestSet } from '../../problem/test-set.ts';
import { flatName, testFiles } from '../plain.ts';

/** Long enough to show the format, and short enough to follow by hand. */
const SAMPLE_MOVES = 4;

export function dataFiles(testSet: TestSet): FileEntry[] {
  const { problem, tests, groups } = testSet;
  const samples = sampleTests(testSet);
  // Samples are judged too, and the tools object to an input that comes twice.
  const seen = new Set(samples.map(({ input }) => input));
  const fresh = tests.filter(({ input }) => !seen.has(input) && seen.add(input));
  // Tests run in alphabetical order, so a number keeps the groups in theirs.
  const rank = (test: Test): string =>
    String(groups.findIndex(({ name }) => name === test.group) + 1).padStart(String(groups.length).length, '0');
  return [
    ...samples.flatMap((test) => testFiles(problem, test, `data/${test.id}`)),
    ...(fresh.length > 0 ? fresh : tests).flatMap((test) =>
      testFiles(problem, test, `data/secret/${rank(test)}-${flatName(test)}`),
    ),
  ];
}

/** A near board and an unsolvable one, from the groups that students may see. */
export function sampleTests({ problem, groups, tests }: TestSet): Test[] {
  const visible = new Set(groups.filter(({ hidden }) => !hidden).map(({ name }) => name));
  const cases = tests.filter(({ group }) => visible.has(group)).flatMap((test) => test.cases);
  const oddness = (task: SolvedTask): number => Math.abs((pathOf(task)?.length ?? 0) - SAMPLE_MOVES);
  const solvable = cases.filter(pathOf).sort((a, b) => oddness(a) - oddness(b));
  const unsolvable = cases.filter(({ reference }) => reference.kind === 'unsolvable');
  return intoTests(problem, 'sample', [...solvable.slice(0, 1), ...unsolvable.slice(0, 1)], largestInput(problem));
}
