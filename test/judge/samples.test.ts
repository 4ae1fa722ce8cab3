import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { checkTexts } from '../../src/judge/check-texts.ts';
import { judge } from '../../src/practice/judge.ts';
import { bundledProblems, loadProblem, type Problem } from '../../src/problem/problem.ts';
import { samplesOf } from '../../src/problem/samples.ts';
import { generateTests } from '../../src/problem/test-set.ts';
import { lacks } from '../support/helpers.ts';

const problems = await Promise.all(bundledProblems().map((name) => loadProblem(name)));

/** Slow samples run on some of the tests, which keeps the suite short. `tilejudge verify` runs them on all. */
async function testsFor(problem: Problem, name: string, verdict: string) {
  if (problem.name === 'fifteen') return name.startsWith('pattern') ? ['hard'] : ['medium', 'hard/01'];
  if (name === 'no_parity_test.ts') return ['unsolvable'];
  if (verdict !== 'AC' || /\.(c|cpp)$/.test(name)) return [];
  const { tests } = await generateTests(problem, '1');
  const isEndOfGroup = (index: number) =>
    tests[index].group !== tests[index - 1]?.group || tests[index].group !== tests[index + 1]?.group;
  return tests.filter((_, index) => isEndOfGroup(index)).map(({ id }) => id);
}

describe.each(problems)('$name', (problem) => {
  const samples = samplesOf(problem).map((sample) => ({ ...sample, name: basename(sample.path) }));

  test('has an accepted and a rejected sample, and the example in its statement is right', async () => {
    expect(new Set(samples.map(({ verdict }) => verdict === 'AC')).size).toBe(2);
    const statement = readFileSync(join(dirname(problem.path), 'statement.md'), 'utf8');
    const [, input, output] =
      /Sample input:\n\n(.*)\nSample output:\n\n(.*)/s.exec(statement) ?? /\| `(.*)` +\| `(.*)`/.exec(statement) ?? [];
    expect(await checkTexts(problem, input, 'sample', output, {})).toMatchObject({ verdict: 'AC' });
  });

  test.skipIf(lacks('g++', 'javac', 'python3')).each(samples)('$name is $verdict', async ({ path, name, verdict }) => {
    const timeLimit = verdict === 'TLE' ? 0.5 : undefined;
    const { submissions } = await judge(path, {
      problem: problem.name,
      seed: '1',
      failFast: true,
      timeLimit,
      tests: await testsFor(problem, name, verdict),
    });
    expect(submissions[0].verdict).toBe(verdict);
  });
});
