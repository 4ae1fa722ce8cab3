import { expect, test } from 'vitest';
import { checkTexts } from '../../src/judge/check-texts.ts';
import { problemFor } from '../../src/problem/choose-tests.ts';
import { respell } from '../../src/puzzle/moves.ts';
import { GOAL, ONE_MOVE, POJ_ANSWER, POJ_SAMPLE, UNSOLVABLE } from '../support/helpers.ts';

const check = async (problem: string, input: string, output: string) =>
  checkTexts(await problemFor({ problem }), input, 'in', output, {});
const spelled = (letters: string) => respell(POJ_ANSWER, 'udlr', letters);
const reversed = (moves: string) => [...moves].reverse().join('');

test.each([
  ['the way that the tile moves', 'eight', POJ_SAMPLE, spelled('durl')],
  ['reverse order', 'eight', POJ_SAMPLE, reversed(POJ_ANSWER)],
  ['from the goal to the board', 'eight', POJ_SAMPLE, reversed(spelled('durl'))],
  ['Rows and columns are swapped', 'eight', POJ_SAMPLE, spelled('lrud')],
  ['u and d are swapped', 'eight', POJ_SAMPLE, spelled('dulr')],
  ['wrong case', 'eight', POJ_SAMPLE, spelled('UDLR')],
  ['nothing between them', 'eight', POJ_SAMPLE, JSON.stringify([...POJ_ANSWER])],
  ['nothing between them', 'eight', ONE_MOVE, 'Right'],
  ['the number of moves', 'eight', POJ_SAMPLE, '19'],
  ['other text around it', 'eight', POJ_SAMPLE, `Enter a board:\nvisited 200\n${POJ_ANSWER}\n`],
  ['other text around it', 'eight', POJ_SAMPLE, `Solution: ${POJ_ANSWER}`],
  ['other text around it', 'hdu-1043', `${ONE_MOVE}\n${ONE_MOVE}`, 'took 1 ms\nr\ntook 2 ms\nr\n'],
  ['print exactly "unsolvable"', 'eight', UNSOLVABLE, 'No solution!'],
  ['Only the first board', 'hdu-1043', `${ONE_MOVE}\n${ONE_MOVE}`, 'r\n'],
  ['an empty line between', 'uva-652', `2\n\n${ONE_MOVE}\n\n${ONE_MOVE}`, 'r\nr\n'],
  ['only their number', 'aoj-alds1-13b', ONE_MOVE, 'r'],
  ['another version', 'eight', '1 x 2 3 4 5 6 7 8', 'l'],
])('%s: %s %j %j', async (hint, problem, input, output) => {
  expect(await check(problem, input, output)).toMatchObject({ verdict: 'WA', hints: [expect.stringContaining(hint)] });
});

test.each([
  [POJ_SAMPLE, 'uldr'],
  [POJ_SAMPLE, ''],
  [GOAL, 'unsolvable'],
  [POJ_SAMPLE, 'unsolvable'],
])('%s answered %j gets no false hint', async (input, output) => {
  expect((await check('eight', input, output)).hints).toEqual([]);
});

test('a long path names the first move that left every shortest path', async () => {
  const { message, evidence } = await check('eight', POJ_SAMPLE, `${POJ_ANSWER.slice(0, 5)}ud${POJ_ANSWER.slice(5)}`);
  expect(message).toContain('Move 6, "u", is the first to leave every shortest path; "r" stays on one.');
  expect([evidence.step, evidence.shortest?.length]).toEqual([5, 19]);
});

const HDU = '2\n12X453786\n12X453786\n12345678X\nX52183476';
const PRINCETON = 'Minimum number of moves = 1\n2\n 1  2 \n 0  3 \n\n2\n 1  2\n 3  0\n';

test.each([
  ['hdu-3567', '1\n1234X5678\n1234X5678', 'Case 1: 0\n\n', 'AC'],
  ['hdu-3567', HDU, 'Case 1: 0\nCase 2: 6\nluuldd', 'not-solved'],
  ['hdu-3567', '1\n12X453786\n12345678X', 'Case 1: 3\ndd', 'wrong-count'],
  ['hdu-3567', '1\n12X453786\n12345678X', 'Case 2: 2\ndd', 'malformed'],
  ['hdu-3567', '1\nX12345678\n4321X5678', 'Case 1: 6\nrdlurd', 'not-smallest'],
  ['uva-10181', '1\n1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 0 15', `${'LR'.repeat(25)}R`, 'too-long'],
  ['uva-10181', '1\n1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 0 15', `${'LR'.repeat(24)}R`, 'AC'],
  ['uva-652', `3\n\n${ONE_MOVE}\n\n${GOAL}\n\n${ONE_MOVE}`, 'r\n\n\n\nr\n', 'AC'],
  ['luogu-p1379', '283104765', '6', 'wrong-count'],
  ['luogu-p1379', '283104765', '2', 'wrong-count'],
  ['princeton', '2\n1 2\n0 3', PRINCETON, 'AC'],
  ['princeton', '2\n1 2\n0 3', PRINCETON.replace('= 1', '= 2'), 'wrong-count'],
  ['princeton', '2\n0 2\n1 3', PRINCETON.replace(' 1  2 \n 0  3', '0 2\n1 3'), 'illegal-move'],
  ['princeton', '2\n0 2\n1 3', PRINCETON, 'malformed'],
])('%s: %j answered %j is %s', async (problem, input, output, expected) => {
  const { verdict, reason } = await check(problem, input, output);
  expect(reason ?? verdict).toBe(expected);
});
