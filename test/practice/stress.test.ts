import { readFileSync } from 'node:fs';
import { split } from 'shlex';
import { describe, expect, test } from 'vitest';
import { stress } from '../../src/index.ts';
import { cli, file, lacks, problemFile, sample } from '../support/helpers.ts';

const TABLE = readFileSync(sample('hdu-1043/accepted/backward_search.cpp'), 'utf8');
const ASTAR = readFileSync(sample('eight/accepted/astar.cpp'), 'utf8');
const flawed = (source: string, from: string, to: string) => file('a.cpp', source.replace(from, to));

describe.skipIf(lacks('g++'))('stress', () => {
  test('a right solver uses up its count', async () => {
    expect(await stress(sample('eight/accepted/astar.cpp'), { count: 500 })).toMatchObject({
      checked: 500,
      failure: null,
    });
  });

  test('a failure is shrunk to the nearest board, saved once, and its command repeats it', async () => {
    const solver = flawed(ASTAR, 'return path;', 'return path.size() > 8 ? path + "ud" : path;');
    const saved = file('failures.txt', '1 2 3 4 5 6 7 8 x');
    const { failure } = JSON.parse((await cli(['stress', solver, '--seed', '1', '--json', '--save', saved])).stdout);
    expect(failure).toMatchObject({ optimal: 9, verdict: 'WA', reason: 'not-shortest' });
    const { stdout, exitCode } = await cli(['stress', solver, '--seed', '1', '--save', saved]);
    expect([exitCode, readFileSync(saved, 'utf8')]).toEqual([1, `1 2 3 4 5 6 7 8 x\n${failure.boards[0]}\n`]);
    expect((await cli(split(/rerun +tilejudge (.*)/.exec(stdout)?.[1] ?? ''))).stdout).toContain('in 11 moves');
  });

  test('state left over shrinks to two boards', async () => {
    const { failure } = await stress(flawed(TABLE, '  std::string path;', '  static std::string path;'), {
      problem: 'hdu-1043',
      seed: '1',
    });
    expect(failure?.boards).toHaveLength(2);
    expect(failure?.optimal).toBeLessThanOrEqual(2);
  });

  test('with goals in the input, the boards carry their goals', async () => {
    const { stdout } = await cli([
      'stress',
      sample('hdu-3567/wrong_answer/any_order.cpp'),
      '-p',
      'hdu-3567',
      '--seed',
      '1',
    ]);
    expect((await cli(split(/rerun +tilejudge (.*)/.exec(stdout)?.[1] ?? ''))).stdout).toContain('not-smallest');
  });

  test('--exhaustive proves a right solver right', async () => {
    const { stdout } = await cli(['stress', file('a.cpp', TABLE), '-p', 'hdu-1043', '--exhaustive']);
    expect(stdout).toBe('AC right on every board (362,880 boards)');
  });

  test.each([
    ['WA', 'return "";'],
    ['RE', '__builtin_trap();'],
  ])('--exhaustive finds the one board in a batch that is %s', async (verdict, deed) => {
    const solver = flawed(TABLE, '  std::string path;', `if (board == 0x867051432) ${deed} std::string path;`);
    const { failure } = await stress(solver, { problem: 'hdu-1043', exhaustive: true });
    expect(failure).toMatchObject({ verdict, optimal: 19, boards: ['2 3 4 1 5 x 7 6 8'] });
  });

  test('--exhaustive does not blame a solver for more boards than the problem allows', async () => {
    const input = { cases: 'until-end' };
    const problem = problemFile({
      input,
      board: { size: '2x2' },
      groups: [{ name: 'g', points: 1, boardsPerTest: 2, boards: [{ kind: 'nearest' }] }],
    });
    const answers = (
      await cli(['solve', '--size', '2x2', '--json'], {
        input: (await cli(['generate', '--size', '2x2', '--count', '300', '--seed', '1'])).stdout,
      })
    ).stdout;
    const source = `const known = new Map([${answers.replaceAll('\n', ',')}].map((a) => [a.board.join(' '), a.moves]));
      for (const line of require('fs').readFileSync(0, 'utf8').trim().split('\\n').slice(0, 2)) console.log(known.get(line.replace('x', '0')) ?? 'unsolvable');`;
    expect(await stress(file('a.js', source), { problem, exhaustive: true, timeLimit: 20 })).toMatchObject({
      checked: 24,
      failure: null,
    });
  });

  test('--exhaustive keeps within a cap on moves', async () => {
    const problem = problemFile({ rules: { maxMoves: 2 } });
    expect(await stress(file('a.cpp', ASTAR), { problem, exhaustive: true })).toMatchObject({
      checked: 14,
      failure: null,
    });
  });

  test('--exhaustive refuses a large size, with the count', async () => {
    await expect(stress('a.cpp', { problem: 'fifteen', exhaustive: true })).rejects.toThrow(
      '20,922,789,888,000 boards',
    );
  });
});
