import { expect, test } from 'vitest';
import { bundledProblems, loadProblem } from '../../src/problem/problem.ts';
import { generateTests } from '../../src/problem/test-set.ts';
import { file, GOAL, problemFile, UNSOLVABLE } from '../support/helpers.ts';

const group = (boards: object, more = {}) => ({ groups: [{ name: 'g', points: 1, boards: [boards], ...more }] });

test.each(bundledProblems())('%s is worth 100, and its inputs end in exactly one newline', async (name) => {
  const problem = await loadProblem(name);
  const { tests, groups } = await generateTests(problem, '1');
  expect(problem.name).toBe(name);
  expect(groups.reduce((sum, { points }) => sum + points, 0)).toBe(100);
  for (const { input } of tests) expect(input).toMatch(/^\S(\S| (?=\S)|\n\n?(?=\S))*\n$/);
});

test('a seed fixes the tests', async () => {
  const inputs = async (seed: string) =>
    (await generateTests(await loadProblem(), seed)).tests.map(({ input }) => input);
  expect(await inputs('a')).toEqual(await inputs('a'));
  expect(await inputs('a')).not.toEqual(await inputs('b'));
});

test('a file may have a BOM, CRLF, comments, trailing commas and boards as lists', async () => {
  const text =
    '\ufeff{ // mine\r\n"name":"a","board":{"size":"2 X 2","goal":[[0,1],[2,3]]},"groups":[{"name":"g","points":1,"boards":[{"kind":"random","count":1},]}]}';
  expect((await loadProblem(file('p.json', text))).goal.tiles).toEqual([0, 1, 2, 3]);
});

test.each([
  [{ limits: { timeSeconds: '1' } }, 'at limits.timeSeconds: "1" must be number'],
  [{ limit: {} }, 'unknown key "limit"'],
  [{ input: { layout: 'rows' } }, 'at input.layout: "rows" is not allowed. Use "line", "grid", "compact"'],
  [{ output: { letters: 'uulr' } }, 'four different letters'],
  [{ formatVersion: 2 }, 'needs a newer tilejudge'],
  [{ board: { size: '3x3', goal: '1 1 3 4 5 6 7 8 x' } }, 'at board.goal: tile 1 is repeated'],
  [group({ kind: 'random' }), 'at groups[0].boards[0]: the kind random needs "count"'],
  [group({ kind: 'fixed', boards: [GOAL, '1 2'] }), 'at groups[0].boards[0]: board 2: a 3x3 board has 9 tiles'],
  [group({ kind: 'random', count: 9 }, { boardsPerTest: 3 }), 'Set input.cases'],
  [{ output: { unsolvable: null }, ...group({ kind: 'fixed', boards: [UNSOLVABLE] }) }, 'is unsolvable'],
])('%j is refused with its place', async (changes, message) => {
  await expect(loadProblem(problemFile(changes))).rejects.toThrow(message);
});

test('broken JSON is refused with its line', async () => {
  await expect(loadProblem(file('p.json', '{\n"name": "a"\n"board": 1}'))).rejects.toThrow(
    'line 3, column 1: comma expected',
  );
});
