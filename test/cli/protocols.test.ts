import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { cli, folder, ONE_MOVE } from '../support/helpers.ts';

async function check(protocol: string, input: string, output: string, more: string[] = []) {
  const cwd = folder({ in: input, out: output, ans: 'r\n' });
  const paths = protocol === 'kattis' ? ['in', 'ans', '.'] : ['in', 'out', 'ans'];
  const result = await cli(['check', '--protocol', protocol, ...paths, ...more], { cwd, input: output });
  return { ...result, read: (name: string) => readFileSync(join(cwd, name), 'utf8') };
}

describe.each([
  { protocol: 'kattis', accepted: 42, wrong: 43, malformed: 43 },
  { protocol: 'testlib', accepted: 0, wrong: 1, malformed: 2 },
  { protocol: 'oj', accepted: 0, wrong: 1, malformed: 1 },
])('$protocol', ({ protocol, accepted, wrong, malformed }) => {
  test.each([
    ['r', accepted],
    ['lrr', wrong],
    ['right', malformed],
  ])('the output %s exits with %i', async (output, code) => {
    expect((await check(protocol, ONE_MOVE, output)).exitCode).toBe(code);
  });

  test.each([
    ['a bad input', '1 2 3', []],
    ['an unknown problem', ONE_MOVE, ['-p', 'none']],
    ['an unknown option', ONE_MOVE, ['--nonsense']],
    ['a bad value', ONE_MOVE, ['--jobs', 'many']],
  ])('%s is a judge error', async (_, input, more) => {
    const { exitCode, stdout, stderr } = await check(protocol, input, 'r', more);
    expect(exitCode).toBe(3);
    expect(stdout + stderr).toContain('JE: ');
  });

  test.each([[[]], [['in']]])('too few paths, %j, are a judge error', async (paths) => {
    expect((await cli(['check', '--protocol', protocol, ...paths])).exitCode).toBe(3);
  });
});

test('Kattis judges get the whole message, and teams only the reason', async () => {
  const { read } = await check('kattis', ONE_MOVE, 'lrr');
  expect(read('judgemessage.txt')).toContain('a shortest path has 1');
  expect(read('teammessage.txt')).toBe('Wrong answer: not-shortest\n');
});

test('Kattis may pass further arguments, and testlib may not', async () => {
  expect((await check('kattis', ONE_MOVE, 'r', ['case_sensitive'])).exitCode).toBe(42);
  expect((await check('testlib', ONE_MOVE, 'r', ['report', 'more'])).exitCode).toBe(3);
});

test('testlib writes its report file', async () => {
  expect((await check('testlib', ONE_MOVE, 'lrr', ['report'])).read('report')).toContain('WA (not-shortest)');
});

describe("testlib's further arguments", () => {
  test.each([
    ['-appes', ONE_MOVE, 'r', 0, 'accepted">AC'],
    ['-APPES', ONE_MOVE, 'lrr', 1, 'wrong-answer">WA (not-shortest)'],
    ['-appes', ONE_MOVE, 'right', 2, 'presentation-error">WA (malformed)'],
    ['-appes', '1 2 3', 'r', 3, 'fail">JE'],
  ])('%s reports on %j and %j in XML', async (flag, input, output, code, start) => {
    const { exitCode, read } = await check('testlib', input, output, ['report', flag]);
    expect(exitCode).toBe(code);
    expect(read('report')).toContain(`<?xml version="1.0" encoding="UTF-8"?><result outcome = "${start}`);
  });

  test("a program's output stays text in the XML", async () => {
    const xml = (await check('testlib', ONE_MOVE, '<é&\x01', ['report', '-appes'])).read('report');
    expect(xml).toMatch(/^<\?xml[^>]*><result[^>]*>([ -%'-;=?-~]|&#\d+;)*<\/result>\n$/);
    expect(xml).toContain('&#60;&#233;&#38;');
  });

  test.each([
    [['--testset', 'tests', '--group', '1', 'in', 'out', 'ans', 'report']],
    [['in', 'out', '--group', '', 'ans', '--testset', 'pretests', 'report', '-appes', '-p', 'eight']],
  ])('%j changes no verdict', async (words) => {
    const cwd = folder({ in: ONE_MOVE, out: 'lrr', ans: 'r' });
    expect((await cli(['check', '--protocol', 'testlib', ...words], { cwd })).exitCode).toBe(1);
    expect(readFileSync(join(cwd, 'report'), 'utf8')).toContain('WA (not-shortest)');
  });

  test.each([
    ['testlib', ['-appes'], '-appes needs a report file'],
    ['testlib', ['--testset'], 'testset'],
    ['oj', ['--group', '1'], '--group needs --protocol testlib'],
  ])('%s with %j is a judge error', async (protocol, more, message) => {
    expect(await check(protocol, ONE_MOVE, 'r', more)).toMatchObject({
      exitCode: 3,
      stderr: expect.stringContaining(message),
    });
  });
});

test('without a protocol, bad usage is still code 2', async () => {
  expect((await cli(['check', 'a', 'b', 'c'])).exitCode).toBe(2);
  expect((await cli(['check', 'a'])).exitCode).toBe(2);
});
