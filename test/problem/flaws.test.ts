import { expect, test } from 'vitest';
import { loadProblem } from '../../src/problem/problem.ts';
import { generateTests } from '../../src/problem/test-set.ts';
import { judge } from '../../src/workflows/judge.ts';
import { correct, HELD_OUT_FLAWS, isWrongOn, KNOWN_FLAWS } from '../support/flawed-solvers.ts';
import { file, lacks, sample } from '../support/helpers.ts';
import { readFileSync } from 'node:fs';

const problem = await loadProblem('eight');
const testSets = await Promise.all(Array.from({ length: 20 }, (_, seed) => generateTests(problem, `flaws ${seed}`)));
const seedsThatReject = (solver: typeof correct) => testSets.filter(({ tests }) => tests.some(({ cases }) => isWrongOn(solver, cases[0].start))).length;

test('eight has about 100 tests, and a correct solver passes them', () => {
  expect(testSets[0].tests.length).toBeLessThanOrEqual(110);
  expect(seedsThatReject(correct)).toBe(0);
});

test.each(Object.entries({ ...KNOWN_FLAWS, ...HELD_OUT_FLAWS }))('%s is rejected under each of 20 seeds', (_, solver) => {
  expect(seedsThatReject(solver)).toBe(20);
});

test.skipIf(lacks('g++')).each(['1', '2', '3'])('hdu-1043 catches state left over from the last case, seed %s', async (seed) => {
  const source = readFileSync(sample('hdu-1043/accepted/backward_search.cpp'), 'utf8').replace('  std::string path;', '  static std::string path;');
  expect((await judge(file('a.cpp', source), { problem: 'hdu-1043', seed })).submissions[0].verdict).toBe('WA');
});
