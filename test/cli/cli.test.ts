import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { split } from 'shlex';
import { expect, test } from 'vitest';
import {
  cli,
  file,
  GOAL,
  ONE_MOVE,
  POJ_ANSWER,
  POJ_SAMPLE,
  problemFile,
  ROOT,
  sample,
  UNSOLVABLE,
} from '../support/helpers.ts';

test('solve takes a board, or boards on standard input', async () => {
  expect((await cli(['solve', ...ONE_MOVE.split(' ')])).stdout).toBe('r');
  expect((await cli(['solve', '012345678', '--goal', '102345678'])).stdout).toBe('r');
  const { stdout } = await cli(['solve', '--json'], { input: `${POJ_SAMPLE}\n${UNSOLVABLE}\n` });
  expect(stdout.split('\n').map((line) => JSON.parse(line))).toEqual([
    {
      board: [2, 3, 4, 1, 5, 0, 7, 6, 8],
      solvable: true,
      length: 19,
      moves: expect.any(String),
      nodes: expect.any(Number),
    },
    { board: [2, 1, 3, 4, 5, 6, 7, 8, 0], solvable: false, length: null, moves: null, nodes: 0 },
  ]);
});

test('generate feeds solve', async () => {
  const { stdout: input } = await cli(['generate', '--size', '2x4', '--count', '5', '--depth', '30', '--seed', '007']);
  expect((await cli(['solve', '--size', '2x4'], { input })).stdout).toMatch(/^([udlr]{30}\n?){5}$/);
});

test('check exits 0 or 1', async () => {
  const input = file('in', `${POJ_SAMPLE}\n`);
  expect(await cli(['check', input, file('out', POJ_ANSWER)])).toMatchObject({ exitCode: 0, stdout: 'AC' });
  const utf16 = Buffer.from(`\ufeff${POJ_ANSWER}\r\n`, 'utf16le');
  expect(await cli(['check', input, file('out', utf16)])).toMatchObject({ exitCode: 0, stdout: 'AC' });
  expect(await cli(['check', input, file('out', 'uu')])).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('Move 2, "u"'),
  });
});

test('the JSON report fits the schema that ships', async () => {
  const paths = ['accepted/ida.ts', 'wrong_answer/greedy.js'].map((name) => sample(`eight/${name}`));
  const { stdout, exitCode } = await cli([
    'judge',
    ...paths,
    '--json',
    '--seed',
    '5',
    '--boards',
    file('b', `${GOAL}\n${POJ_SAMPLE}`),
  ]);
  const validate = new Ajv({ allowUnionTypes: true }).compile(
    JSON.parse(readFileSync(join(ROOT, 'dist/report.schema.json'), 'utf8')),
  );
  const report = JSON.parse(stdout);
  expect([validate(report), validate.errors, exitCode]).toEqual([true, null, 1]);
  expect(report).toMatchObject({
    formatVersion: 1,
    problem: 'eight',
    seed: '5',
    submissions: [
      { verdict: 'AC', score: 100 },
      { verdict: 'WA', score: 70, tests: [{ verdict: 'AC' }, { id: 'boards/02', reason: 'not-shortest' }] },
    ],
  });
});

test.each(['eight', 'hdu-1043'])('the rerun command repeats the failure on %s', async (problem) => {
  const first = await cli(['judge', file("it's mine.js", 'console.log("")'), '-p', problem, '--fail-fast']);
  const again = await cli(split(/rerun +tilejudge (.*)/.exec(first.stdout)?.[1] ?? ''));
  const picture = (text: string) => text.slice(text.indexOf('┌'), text.indexOf('rerun'));
  expect(again.exitCode).toBe(1);
  expect(picture(first.stdout)).toContain('shortest');
  expect(picture(again.stdout)).toBe(picture(first.stdout));
});

test('escape codes and binary output never reach the terminal', async () => {
  const source =
    'for (const s of [process.stdout, process.stderr]) s.write(Buffer.from("\\x1b]0;x\\x07\\x1b[2J\\xc2\\x9b\\0\\xff".repeat(1e5), "latin1"))';
  for (const flags of [[], ['--json']]) {
    const { stdout, exitCode } = await cli(['judge', file('\x1b[31m.js', source), '--board', GOAL, ...flags]);
    expect(exitCode).toBe(1);
    expect(stdout).toContain('malformed');
    expect(stdout).not.toMatch(/[^\P{Cc}\n]/u);
    expect(stdout.length).toBeLessThan(20_000);
  }
});

test('colour follows the terminal and NO_COLOR', async () => {
  const run = async (env: Record<string, string>) =>
    (await cli(['check', file('i', GOAL), file('o', '')], { env })).stdout;
  expect(await run({ FORCE_COLOR: '1', NO_COLOR: '' })).toContain('\x1b[');
  expect(await run({ FORCE_COLOR: '1', NO_COLOR: '1' })).toBe('AC');
});

test.each([
  [['solve', '1 2 3 4 5 6 7 7 x'], 'tile 7 is repeated'],
  [['solve', '--boards', 'nowhere.txt'], 'Cannot read nowhere.txt'],
  [['solve', GOAL, '--algorithm', 'dfs'], 'Use ida, astar, bfs'],
  [['judge', 'nowhere.cpp'], 'Cannot read nowhere.cpp'],
  [['judge', 'LICENSE'], 'LICENSE'],
  [['judge', sample('eight/accepted/ida.ts'), '--fast'], 'Unknown argument: fast'],
  [['judge', sample('eight/accepted/ida.ts'), '-p', 'nine'], 'There is no problem "nine"'],
  [['judge', sample('eight/accepted/ida.ts'), '--time-limit', '1s'], '--time-limit cannot be "1s"'],
  [['judge', sample('eight/accepted/ida.ts'), '-p', problemFile({ groups: [] })], 'at groups'],
  [['generate', '--count'], 'count'],
  [['generate', '--size', '1x9'], '--size'],
  [['judg'], 'judg'],
  [[], 'Name a command'],
])('%j gets one message and exit 2', async (words, message) => {
  const { exitCode, stdout, stderr } = await cli(words);
  expect([exitCode, stdout]).toEqual([2, '']);
  expect(stderr).toContain(message);
  expect(stderr).not.toContain('\n');
});

test.each([
  [1, ['judge', file('a', '#!/bin/sh\n'), '--json']],
  [0, ['generate', '--count', '1000000000']],
])('with no reader, the exit code is still %i', async (exitCode, words) => {
  const run = cli(words);
  run.stdout?.destroy();
  expect(await run).toMatchObject({ exitCode, stderr: '' });
});

test('a URL in the wrong place is not repeated with its password', async () => {
  expect((await cli(['grade', 'x', '--out', 'y', 'redis://:hunter2@127.0.0.1'])).stderr).toContain(
    'redis://…@127.0.0.1',
  );
});

test("the rerun command keeps a board's own goal", async () => {
  const board = '1 2 x 4 5 3 7 8 6 -> 1 2 3 4 5 x 7 8 6';
  expect((await cli(['judge', file('a', '#!/bin/sh\n'), '-p', 'hdu-3567', '--board', board])).stdout).toContain(
    `--board '${board}'`,
  );
});
