import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { judge } from '../../src/practice/judge.ts';
import { loadProblem } from '../../src/problem/problem.ts';
import { generateTests } from '../../src/problem/test-set.ts';
import { correct, HELD_OUT_FLAWS, isWrongOn, KNOWN_FLAWS, RARE_FLAW } from '../support/flawed-solvers.ts';
import { file, lacks, sample } from '../support/helpers.ts';

const problem = await loadProblem('eight');
const SEEDS = Number(process.env.FLAW_SEEDS ?? 10);
const testSets = await Promise.all(Array.from({ length: SEEDS }, (_, seed) => generateTests(problem, `flaws ${seed}`)));
const rejects = ({ tests }, solver: typeof correct) => tests.some(({ cases }) => isWrongOn(solver, cases[0].start));

test('eight has about 100 tests, and a correct solver passes them', () => {
  expect(testSets[0].tests.length).toBeLessThanOrEqual(110);
  expect(rejects(testSets[0], correct)).toBe(false);
});

test.each(Object.entries({ ...KNOWN_FLAWS, ...HELD_OUT_FLAWS }))('%s is rejected under each seed', (_, solver) => {
  expect(testSets.filter((testSet) => rejects(testSet, solver))).toHaveLength(SEEDS);
});

test('a very rare flaw is rejected under some seeds', () => {
  expect(testSets.some((testSet) => rejects(testSet, RARE_FLAW))).toBe(true);
});

test.skipIf(lacks('g++')).each(['1', '2', '3'])(
  'hdu-1043 catches state left over from the last case, seed %s',
  async (seed) => {
    const source = readFileSync(sample('hdu-1043/accepted/backward_search.cpp'), 'utf8').replace(
      '  std::string path;',
      '  static std::string path;',
    );
    expect((await judge(file('a.cpp', source), { problem: 'hdu-1043', seed })).submissions[0].verdict).toBe('WA');
  },
);
