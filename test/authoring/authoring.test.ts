import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadProblem } from '../../src/problem/problem.ts';
import { cli, folder } from '../support/helpers.ts';

test('problems lists the bundled ones', async () => {
  expect((await cli(['problems'])).stdout).toMatch(/luogu-p1379 +3x3 +one board +count, shortest/);
});

test('init writes a problem that verifies, and verify finds a sample in the wrong folder', async () => {
  const home = join(folder(), 'my problem');
  expect((await cli(['init', home])).exitCode).toBe(0);
  expect((await cli(['init', home])).stderr).toContain('is not empty');
  const problem = JSON.parse(readFileSync(join(home, 'problem.json'), 'utf8'));
  const groups = [
    { name: 'few', points: 1, boards: [{ kind: 'fixed', boards: ['2 3 4 1 5 x 7 6 8', '2 1 3 4 5 6 7 8 x'] }] },
  ];
  writeFileSync(join(home, 'problem.json'), JSON.stringify({ ...problem, groups, limits: { timeSeconds: 0.4 } }));
  expect(await cli(['verify', home])).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/^my problem: the file is valid.*Suggested: [\d.]+ s.*OK$/s),
  });
  renameSync(join(home, 'submissions/wrong_answer/greedy.js'), join(home, 'submissions/accepted/greedy.js'));
  expect(await cli(['verify', home])).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('accepted/greedy.js should be AC, but is WA'),
  });
});

test("init keeps a problem's groups, comments and support files", async () => {
  const model = folder({
    'problem.json': `\ufeff{ // Mine.
      "groups": [{ "name": "easy", "points": 1, "boards": [{ "kind": "nearest" }] }],
      "languages": { "python": { "support": ["lib/board.py"], "driver": "run.py" } },
      "board": { "size": "3x3" }, "name": "old" }`,
    'lib/board.py': 'A = 1',
    'run.py': 'B = 2',
  });
  const copy = join(folder(), 'new');
  expect((await cli(['init', copy, '--from', model])).exitCode).toBe(0);
  expect(await loadProblem(copy)).toMatchObject({
    name: 'new',
    $schema: './problem.schema.json',
    groups: [{ name: 'easy' }],
  });
  expect(['problem.json', 'lib/board.py', 'run.py'].map((name) => readFileSync(join(copy, name), 'utf8'))).toEqual([
    expect.stringContaining('// Mine.'),
    'A = 1',
    'B = 2',
  ]);
});
