import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { judge } from '../../src/practice/judge.ts';
import { loadProblem } from '../../src/problem/problem.ts';
import { generateTests, testsIdOf } from '../../src/problem/test-set.ts';
import { renderGrades } from '../../src/report/csv.ts';
import { renderTerminal } from '../../src/report/terminal.ts';
import { file, lacks, ONE_MOVE, problemFile, sample, UNSOLVABLE } from '../support/helpers.ts';

/** The sample solver, with its answer passed through a Python expression. */
function altered(expression: string) {
  const alter = `show = print\ndef print(answer): show(answer if answer == 'unsolvable' else ${expression})\n`;
  return file('a.py', alter + readFileSync(sample('eight/accepted/ida.py'), 'utf8'));
}

describe.skipIf(lacks('python3'))('eight', () => {
  test.each([
    ['two moves long', () => altered("answer + 'ud'"), 'not-shortest', 49],
    ['a prompt before the answer', () => altered("'Enter a board: ' + answer"), 'malformed', 78.75],
    ['both', () => altered("'Board? ' + answer + 'ud'"), 'malformed', 40.5],
    ['the answer among guesses', () => altered("'ull\\nlul\\n' + answer"), 'not-solved', 15],
    ['always unsolvable', () => file('a.py', "print('unsolvable')"), 'said-unsolvable', 0],
    [
      'always unsolvable, but for the goal',
      () => file('a.py', "print('' if input() == '1 2 3 4 5 6 7 8 x' else 'unsolvable')"),
      'said-unsolvable',
      0,
    ],
  ])('%s', async (_, solver, reason, score) => {
    const [result] = (await judge(solver(), { seed: '1' })).submissions;
    expect([result.verdict, result.tests.find((each) => each.verdict !== 'AC')?.reason, result.score]).toEqual([
      'WA',
      reason,
      score,
    ]);
  });

  test('keeps the tests that it had in the first release', async () => {
    expect(testsIdOf(await generateTests(await loadProblem('eight'), '1'))).toBe('871c1e345b8bb71ece6a24e178b6de54');
  });
});

test('a problem that gives no credit scores as its verdicts say', async () => {
  const groups = [
    { name: 'all', points: 100, scoring: 'per-test', boards: [{ kind: 'fixed', boards: [ONE_MOVE, UNSOLVABLE] }] },
  ];
  const problem = problemFile({ groups });
  const { submissions } = await judge([file('a', '#!/bin/sh\necho unsolvable'), file('b', '#!/bin/sh\necho lrr')], {
    problem,
  });
  expect(submissions.map(({ score }) => score)).toEqual([50, 0]);
});

test('a count of nodes is recorded, ranks, and is held to its range', async () => {
  const boards = [{ kind: 'fixed', boards: [ONE_MOVE] }];
  const problem = problemFile({
    figures: { nodes: 'expanded' },
    credit: { nodes: 0.5 },
    groups: [
      { name: 'path', points: 40, boards },
      { name: 'search', points: 60, nodes: { search: 'manhattan' }, boards },
    ],
  });
  const solvers = ['Expanded 9 nodes', 'Expanded 1 node', 'Expanded 900 nodes', 'Done'].map((said) =>
    file('a', `#!/bin/sh\necho r; echo ${said} >&2`),
  );
  const report = await judge(solvers, { problem });
  expect(report.submissions.map(({ score, tests }) => [score, tests[1].reason, tests[0].figures?.nodes])).toEqual([
    [100, undefined, 9],
    [100, undefined, 1],
    [70, 'wrong-nodes', 900],
    [70, 'wrong-nodes', undefined],
  ]);
  expect(renderTerminal(report)).toMatch(/mean nodes.*\n +1 +AC +100\/100 +1 .*\n +2 +AC +100\/100 +9 /);
  expect(renderGrades(report)).toMatch(/,mean_nodes\n.*,9\n/);
});
