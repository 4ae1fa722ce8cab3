import { expect, test } from 'vitest';
import { checkOutput } from '../../src/contract/check.ts';
import { referenceOf } from '../../src/contract/reference.ts';
import { checkTexts } from '../../src/judge/check-texts.ts';
import { problemFor } from '../../src/problem/choose-tests.ts';
import { parseBoard } from '../../src/puzzle/parse.ts';
import { GOAL, ONE_MOVE, POJ_ANSWER, POJ_SAMPLE, problemFile, UNSOLVABLE } from '../support/helpers.ts';

async function outcome(problem: string, input: string, output: string, requireShortest = false) {
  const { verdict, reason } = await checkTexts(await problemFor({ problem, requireShortest }), input, 'in', output, {});
  return reason ?? verdict;
}

test.each([
  [POJ_SAMPLE, `${POJ_ANSWER}\n`, 'AC'],
  [POJ_SAMPLE, POJ_ANSWER, 'AC'],
  [POJ_SAMPLE, `${POJ_ANSWER}  \r\n\r\n`, 'AC'],
  ['8 6 7 2 5 4 3 x 1', 'uulddrruuldldrruuldldrruullddrr', 'AC'],
  [GOAL, '', 'AC'],
  [GOAL, '\n', 'AC'],
  [UNSOLVABLE, 'unsolvable\r\n', 'AC'],
  [ONE_MOVE, 'R', 'malformed'],
  [ONE_MOVE, 'r\0', 'malformed'],
  [ONE_MOVE, 'r\nr', 'malformed'],
  [ONE_MOVE, 'l r r', 'malformed'],
  [UNSOLVABLE, 'Unsolvable', 'malformed'],
  [ONE_MOVE, 'd', 'illegal-move'],
  [ONE_MOVE, 'rr', 'illegal-move'],
  ['1 2 3 4 5 x 7 8 6', 'r', 'illegal-move'],
  [ONE_MOVE, 'l', 'not-solved'],
  [ONE_MOVE, 'rl', 'not-solved'],
  [ONE_MOVE, '', 'not-solved'],
  [ONE_MOVE, 'lrr', 'not-shortest'],
  [GOAL, 'lr', 'not-shortest'],
  [GOAL, 'unsolvable', 'said-unsolvable'],
  [UNSOLVABLE, 'lr', 'said-solvable'],
  [UNSOLVABLE, '', 'said-solvable'],
])('eight: %s answered %j is %s', async (input, output, expected) => {
  expect(await outcome('eight', input, output)).toBe(expected);
});

test('poj-1077 accepts a longer path and says so, unless the shortest is required', async () => {
  const result = await checkTexts(await problemFor({ problem: 'poj-1077' }), ONE_MOVE, 'in', 'lrr', {});
  expect(result).toMatchObject({ verdict: 'AC', message: 'Valid, and 2 moves longer than the shortest.' });
  expect(await outcome('poj-1077', ONE_MOVE, 'lrr', true)).toBe('not-shortest');
});

test.each([
  ['r\n\nunsolvable\n\n', 'AC'],
  ['r\r\n\r\nunsolvable', 'AC'],
  ['r\nunsolvable\n', 'said-unsolvable'],
  ['\nr\n\nunsolvable\n', 'not-solved'],
  ['r\n', 'malformed'],
  ['\n', 'not-solved'],
  ['r\n\nunsolvable\n\nr\n', 'malformed'],
])('hdu-1043: an empty line is an answer, so %j is %s', async (output, expected) => {
  expect(await outcome('hdu-1043', [ONE_MOVE, GOAL, UNSOLVABLE, GOAL].join('\n'), output)).toBe(expected);
});

test('an answer that beats the reference is JE', async () => {
  const cases = [{ start: parseBoard(ONE_MOVE), goal: parseBoard(GOAL), reference: referenceOf('lrr') }];
  expect(checkOutput(await problemFor({}), cases, 'r').verdict).toBe('JE');
});

test('an empty line between a count and its moves is forgiven', async () => {
  expect(await outcome('hdu-3567', '1\n12X453786\n12345678X', 'Case 1: 2\n\ndd\n')).toBe('AC');
});

test('a right count is never taken for the word for an unsolvable board', async () => {
  const problem = problemFile({ output: { answer: 'count', unsolvable: '0' } });
  await expect(outcome(problem, GOAL, '0')).rejects.toThrow('would be read as output.unsolvable');
  expect(await outcome(problem, UNSOLVABLE, '0')).toBe('AC');
});

test.each([
  ['lrr', 1, false, { verdict: 'AC', extraMoves: 0 }],
  ['r', 1, false, { verdict: 'AC', extraMoves: 0 }],
  ['lrlrr', 1, false, { verdict: 'AC', extraMoves: 2 }],
  ['r', 3, false, { verdict: 'JE' }],
  ['lrr', 1, true, { verdict: 'JE' }],
])(
  '%s against a path of 3 and a lower bound of %i, shortest %s',
  async (moves, lowerBound, requireShortest, expected) => {
    const reference = { kind: 'bounded', moves: 'lrr', lowerBound } as const;
    const cases = [{ start: parseBoard(ONE_MOVE), goal: parseBoard(GOAL), reference }];
    expect(checkOutput(await problemFor({ problem: 'poj-1077', requireShortest }), cases, moves)).toMatchObject(
      expected,
    );
  },
);
