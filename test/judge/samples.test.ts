import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { checkTexts } from '../../src/judge/check-texts.ts';
import { judge } from '../../src/practice/judge.ts';
import { bundledProblems, loadProblem } from '../../src/problem/problem.ts';
import { samplesOf } from '../../src/problem/samples.ts';
import { lacks } from '../support/helpers.ts';

const problems = await Promise.all(bundledProblems().map((name) => loadProblem(name)));

/** Slow samples run on one group, which keeps the suite short. `tilejudge verify` runs them on all. */
function testsFor(problem: string, name: string) {
  if (problem === 'fifteen') return name.startsWith('pattern') ? ['hard'] : ['medium', 'hard/01'];
  if (name === 'no_parity_test.ts') return ['unsolvable'];
  return /\.(py|java|ts)$/.test(name) && /eight|poj/.test(problem) ? ['edges', 'unsolvable'] : [];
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
    const timeLimit = problem.name === 'fifteen' && verdict === 'TLE' ? 1 : undefined;
    const { submissions } = await judge(path, {
      problem: problem.name,
      seed: '1',
      failFast: true,
      timeLimit,
      tests: testsFor(problem.name, name),
    });
    expect(submissions[0].verdict).toBe(verdict);
  });
});
