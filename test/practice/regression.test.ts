import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { check, generate, grade, InputError, judge, solve, stress } from '../../src/index.ts';
import { compare } from '../../src/practice/compare.ts';
import { cli, file, folder, GOAL, lacks, ONE_MOVE, problemFile, until } from '../support/helpers.ts';

const script = (body: string) => `#!/bin/sh\n${body}\n`;
const BOARDS = ['--board', GOAL, '--board', ONE_MOVE];
const RIGHT = script('grep -q "x 8" && echo r; true');

test('a baseline fails the run only for what has become worse', async () => {
  const solver = file('solver', script('echo r'));
  const baseline = file('baseline.json', (await cli(['judge', solver, ...BOARDS, '--json'])).stdout);
  const against = (source: string, ...more: string[]) => {
    writeFileSync(solver, source);
    return cli(['judge', solver, ...BOARDS, '--baseline', baseline, ...more]);
  };
  expect(await against(script('echo r'))).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('No regression'),
  });
  expect(await against(script('true'))).toMatchObject({
    exitCode: 1,
    stdout: expect.stringMatching(/Newly failing: boards\/02\n +Newly passing: boards\/01/),
  });
  expect((await against(script('echo u'), '--fail-fast')).exitCode).toBe(1);
  for (const [flags, cause] of [
    [['--board', GOAL], 'has 2 tests'],
    [['-p', 'poj-1077'], 'it is for "eight"'],
    [['--seed', 'x'], 'its seed is'],
  ] as const) {
    expect(await against(RIGHT, ...flags)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(cause) });
  }
  expect((await cli(['judge', solver, '--board', GOAL, '--board', GOAL, '--baseline', baseline])).stderr).toContain(
    'the boards, the format or the rules differ',
  );
});

test.each([
  ['wrong answers', 'echo u', 5],
  ['timeouts', 'sleep 20', 2],
])('known %s in a group hide no regression behind them', async (_, failure, count) => {
  const boards = [{ kind: 'fixed', boards: [...Array(count).fill(GOAL), ONE_MOVE] }];
  const options = { problem: problemFile({ groups: [{ name: 'all', points: 1, boards }] }), timeLimit: 0.1 };
  const answering = (move: string) =>
    file('solver', script(`if grep -q "x 8"; then echo ${move}; else ${failure}; fi`));
  const baseline = await judge(answering('r'), options);
  const against = async (move: string) =>
    (await judge(answering(move), { ...options, baseline })).submissions[0].comparison;
  expect(await against('l')).toMatchObject({ regressed: true, newlyFailing: [`all/0${count + 1}`] });
});

test('a baseline that skipped tests, or has only wall times, still serves', () => {
  const result = (cpuMs: number | null, ...verdicts: string[]) => ({
    verdict: 'WA',
    tests: verdicts.map((verdict, id) => ({ id: `t${id}`, verdict, cpuMs, wallMs: 100, memoryKb: null })),
  });
  expect(compare(result(null, 'AC', 'WA', 'SKIP', 'SKIP'), [result(400, 'AC', 'WA', 'AC', 'WA')])).toMatchObject({
    regressed: false,
    newlyPassing: [],
    uncompared: ['t3'],
  });
});

test('a figure is worse only beyond the noise, and only if every run shows it', () => {
  const run = (cpuMs: number, memoryKb = 10_000) => ({
    verdict: 'AC',
    tests: Array.from({ length: 50 }, (_, id) => ({ id: `t${id}`, verdict: 'AC', cpuMs, memoryKb })),
  });
  expect(compare(run(5), [run(6.5, 13_000)]).regressed).toBe(false);
  expect(compare(run(5), [run(10), run(6)]).regressed).toBe(false);
  expect(compare(run(5), [run(10), run(11)]).slower).toEqual([{ id: 'all', before: 250, after: 500 }]);
  const timedOut = { verdict: 'TLE', tests: run(0).tests.map((result) => ({ ...result, verdict: 'SKIP' })) };
  expect(compare(run(5), [run(900), timedOut]).regressed).toBe(true);
  expect(compare(run(5), [run(5, 20_000)]).larger).toHaveLength(50);
});

test.skipIf(lacks('xmllint'))('JUnit XML is valid whatever bytes were printed', async () => {
  const xml = join(folder(), 'reports/junit.xml');
  const noisy = file(
    'a&"<\x01.js',
    'for (const s of [process.stdout, process.stderr]) s.write(Buffer.from("]]>&foo;<\\x1b\\0\\xff\\xef\\xbf\\xbf", "latin1"))',
  );
  await cli(['judge', noisy, file('b.js', ')('), file('c', RIGHT), ...BOARDS, '--junit', xml]);
  const count = async (path: string) => (await execa('xmllint', ['--xpath', `count(${path})`, xml])).stdout;
  expect([await count('//testcase'), await count('//failure'), await count('//skipped')]).toEqual(['7', '3', '2']);
});

test('several submissions end in a ranking, and --html writes their page', async () => {
  const page = join(folder(), 'page.html');
  const { stdout } = await cli([
    'judge',
    file('worse', script('echo r')),
    file('better', RIGHT),
    ...BOARDS,
    '--html',
    page,
  ]);
  expect(stdout).toMatch(
    /Ranking\n.*\n +1 +AC +100\/100.*better\n +2 +WA +50\/100.*worse\n\nMean time by depth\n +# +0 +1\n/,
  );
  expect(readFileSync(page, 'utf8')).toContain('better');
});

test('--watch runs the last failure first, survives a replaced file, and cancels an outdated run', async () => {
  const solver = file('solver', script('true'));
  const watcher = cli(['judge', solver, ...BOARDS, '--watch', '--time-limit', '100']);
  onTestFinished(() => void watcher.kill('SIGKILL'));
  let seen = '';
  watcher.stdout?.on('data', (chunk) => {
    seen += chunk;
  });
  const save = (source: string) => {
    seen = '';
    writeFileSync(`${solver}.new`, source);
    renameSync(`${solver}.new`, solver);
  };
  await until(() => seen.includes('WA 0/100'));
  save(script('grep -q "x 8" && echo r || sleep 150'));
  await until(() => seen.includes('AC on boards/02'));
  save(RIGHT);
  await until(() => seen.includes('AC 100/100'));
  watcher.kill('SIGINT');
  expect((await watcher).exitCode).toBe(130);
});

test('the library reports progress, obeys its signal, and checks its options', async () => {
  const events: string[] = [];
  await judge(file('a', RIGHT), { boards: [GOAL], onProgress: ({ type }) => events.push(type) });
  expect(events).toEqual(['building', 'test', 'judged']);
  const stop = new AbortController();
  const judging = judge(file('a', script('sleep 100')), {
    timeLimit: 100,
    signal: stop.signal,
    onProgress: () => setTimeout(() => stop.abort(), 200),
  });
  await expect(judging).rejects.toMatchObject({ name: 'AbortError' });
  await expect(judge('a', { jobs: 0 })).rejects.toThrow(InputError);
  expect((await solve(await generate({ count: 2, depth: 7 }))).map(({ length }) => length)).toEqual([7, 7]);
  expect((await solve([1, 2, 0, 3])).moves).toBe('r');
});

test.each([
  ['no option "timelimit"', () => judge('a', { timelimit: 1 })],
  ['no option "board"', () => judge('a', { board: GOAL })],
  ['a path or a list of paths', () => judge(undefined)],
  ['The baseline: the key', () => judge('a', { baseline: {} })],
  ['options.count cannot be "0"', () => stress('a', { count: 0 })],
  ['options.size cannot be "4". Give a string', () => generate({ size: 4 })],
  ['The input must be a string', () => check([1, 2, 0, 3], 'r')],
  ['out must be a string', () => grade('.')],
  ['give a board as text', () => solve(null)],
  ['The board:', () => solve(['x', 1, 2, 3])],
])('a caller without types is told: %s', async (cause, call) => {
  await expect(call()).rejects.toMatchObject({ name: 'InputError', message: expect.stringContaining(cause) });
});
