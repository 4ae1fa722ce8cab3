import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import which from 'which';
import { parse } from 'yaml';
import { fromBuffer } from 'yauzl';
import { cli, file, folder, ONE_MOVE, problemFile, UNSOLVABLE } from '../support/helpers.ts';

const INPUT_VALIDATOR = 'input_validators/tilejudge';

function exportTo(out: string, problem: string, format: string, ...more: string[]) {
  return cli(['export', problem, '--format', format, '--out', out, '--seed', '1', ...more]);
}

async function exported(problem: string, format = 'kattis-2025-09', ...more: string[]) {
  const root = join(folder(), 'a package');
  const { exitCode, stderr } = await exportTo(root, problem, format, ...more);
  expect(exitCode, stderr).toBe(0);
  const run = async (validator: string, input: string, words: string[] = []) =>
    (await execa(join(root, validator, 'run'), words, { input, reject: false })).exitCode;
  return {
    root,
    stderr,
    read: (path: string) => readFileSync(join(root, path), 'utf8'),
    validate: (input: string) => run(INPUT_VALIDATOR, input),
    check: (input: string, answer: string, output: string) =>
      run('output_validator', output, [file('in', input), file('ans', answer), folder()]),
  };
}

function groupOf(boards: object[], more: object = {}) {
  return { groups: [{ name: 'all', points: 1, boards, ...more }] };
}

describe('the exported validators', () => {
  const paths = problemFile({
    input: { layout: 'grid', sizeLine: true },
    output: { answer: 'boards' },
    rules: { smallest: true },
    ...groupOf([{ kind: 'random', count: 3 }]),
  });
  const counted = problemFile({
    input: { cases: 'counted' },
    ...groupOf([{ kind: 'random', count: 1000 }], { boardsPerTest: 1000 }),
  });

  test.each(['eight', 'hdu-1043', 'hdu-3567', 'uva-652', 'aoj-alds1-13b', 'luogu-p1379', paths, counted])(
    'accept the tests of %s, and reject nonsense',
    async (problem) => {
      const { root, read, validate, check } = await exported(problem);
      const secret = readdirSync(join(root, 'data/secret'))
        .filter((name) => name.endsWith('.in'))
        .map((name) => `data/secret/${name.split('.')[0]}`);
      for (const stem of ['data/sample/01', secret[0], secret.at(-1)]) {
        const [input, answer] = [read(`${stem}.in`), read(`${stem}.ans`)];
        expect(await validate(input)).toBe(42);
        expect(await check(input, answer, answer)).toBe(42);
        expect(await check(input, answer, `${answer}?`)).toBe(43);
      }
    },
  );

  test('take a longer path unless --require-shortest is given', async () => {
    expect(await (await exported('poj-1077')).check(ONE_MOVE, 'r', 'lrr')).toBe(42);
    const strict = await exported('poj-1077', 'kattis-2025-09', '--require-shortest');
    expect(await strict.check(ONE_MOVE, 'r', 'lrr')).toBe(43);
    expect(strict.read('statement/problem.en.tex')).toContain('as few moves as possible');
  });

  test('never blame the program for a bad input or answer file', async () => {
    const { check } = await exported(problemFile());
    for (const answer of ['', 'l', 'unsolvable', 'lrr', 'r\nr']) expect(await check(ONE_MOVE, answer, 'r')).toBe(3);
    expect(await check(UNSOLVABLE, 'r', 'unsolvable')).toBe(3);
    expect(await check('1 2 3', 'r', 'r')).toBe(3);
  });

  test('reject an input that is not exactly in the format', async () => {
    const { validate } = await exported(problemFile({ output: { unsolvable: null } }));
    const line = `${ONE_MOVE}\n`;
    for (const input of ['', ONE_MOVE, ` ${line}`, `${line}\n`, line + line, `\ufeff${line}`, `${UNSOLVABLE}\n`]) {
      expect(await validate(input), input).toBe(43);
    }
  });
});

describe('Kattis packages', () => {
  test('legacy has its own layout, and says which samples it leaves out', async () => {
    const { root, read, stderr } = await exported('eight', 'kattis');
    expect(parse(read('problem.yaml'))).toMatchObject({ name: 'Eight', validation: 'custom' });
    expect(read('problem_statement/problem.en.tex')).toContain('\\problemname{Eight}');
    expect(readdirSync(join(root, 'submissions/accepted'))).toContain('astar.cpp');
    expect(stderr).toContain('Left out compile_error/');
    await execa(join(root, 'output_validators/tilejudge/build'));
  });

  test('a validator builds without Node, as in DOMjudge, and asks for it only when it runs', async () => {
    const cwd = join((await exported(problemFile(), 'kattis')).root, 'output_validators/tilejudge');
    const bare = folder();
    symlinkSync(which.sync('dirname'), join(bare, 'dirname'));
    const start = (script: string, PATH = bare, words: string[] = []) =>
      execa(join(cwd, script), words, { env: { PATH }, extendEnv: false, input: 'r', reject: false });
    const paths = [file('in', ONE_MOVE), file('ans', 'r'), `${folder()}/`];
    expect((await start('build')).exitCode).toBe(0);
    expect(await start('run', bare, paths)).toMatchObject({ exitCode: 3, stderr: expect.stringContaining('Node 26') });
    symlinkSync(process.execPath, join(bare, 'node'));
    expect((await start('run', bare, paths)).exitCode).toBe(42);
  });

  test('DOMjudge gets the statement as a page, with the limits and the samples', async () => {
    const changes = { title: '<b>é&', output: { unsolvable: '<no>' }, limits: { timeSeconds: 2, memoryMb: 64 } };
    const page = (await exported(problemFile(changes), 'kattis')).read('problem.html');
    expect(page).toContain('<h1>&#60;b&#62;&#233;&#38;</h1>\n<p>Time limit: 2 s. Memory limit: 64 MB.</p>');
    expect(page).toContain('A frame of 3 &#215; 3 cells');
    expect(page).toContain('print <code>&#60;no&#62;</code> instead');
    expect(page).toContain(`<pre>\n${ONE_MOVE}\n</pre>\n<h2>Sample output 1</h2>\n<pre>\nr\n</pre>`);
  });

  test('a title stays text', async () => {
    const { read } = await exported(problemFile({ title: 'a: \\input{b} 5%\n#c' }));
    expect(parse(read('problem.yaml')).name).toBe('a: \\input{b} 5%\\n#c');
    expect(read('statement/problem.en.tex')).toContain('{a: \\textbackslash{}input\\{b\\} 5\\%\\textbackslash{}n\\#c}');
  });

  test('a hidden group gives no sample', async () => {
    const { root, read } = await exported(problemFile(groupOf([{ kind: 'nearest' }], { hidden: true })), 'kattis');
    expect(read('problem.html')).not.toContain('Sample');
    expect(readdirSync(join(root, 'data'))).not.toContain('sample');
  });

  test.each([
    [{ input: { via: 'file' } }, 'input.via'],
    [{ languages: { java: { support: ['problem.json'] } } }, 'languages.java.support'],
    [{ languages: { c: { build: ['cc'] } } }, 'languages.c.build'],
  ])('%j is refused', async (changes, place) => {
    const out = join(folder(), 'out');
    const { exitCode, stderr } = await exportTo(out, problemFile(changes), 'kattis');
    expect([exitCode, existsSync(out)]).toEqual([2, false]);
    expect(stderr).toContain(place);
  });
});

describe('the destination', () => {
  test('may be an empty folder', async () => {
    const out = folder();
    await exportTo(out, problemFile(), 'plain');
    expect(readdirSync(out)).toEqual(['all-01.ans', 'all-01.in']);
    expect(readFileSync(join(out, 'all-01.ans'), 'utf8')).toBe('r\n');
  });

  test('holds .out files for oj', async () => {
    const out = folder();
    await exportTo(out, problemFile(), 'oj');
    expect(readdirSync(out)).toEqual(['all-01.in', 'all-01.out']);
  });

  test.each(['.', 'mine', 'mine.zip', 'mine/below'])('is not written over: %s', async (name) => {
    const root = folder({ mine: 'kept', 'mine.zip': 'kept' });
    expect((await exportTo(join(root, name), problemFile(), 'plain')).exitCode).toBe(2);
    expect(readdirSync(root).map((entry) => readFileSync(join(root, entry), 'utf8'))).toEqual(['kept', 'kept']);
  });

  test('may be a zip, which keeps scripts executable', async () => {
    const out = join(folder(), 'own.zip');
    await exportTo(out, problemFile(), 'kattis');
    const modes: Record<string, number> = {};
    await new Promise((done, fail) =>
      fromBuffer(readFileSync(out), (error, zip) => {
        if (error) return fail(error);
        zip.on('end', done).on('entry', (entry) => {
          modes[entry.fileName] = (entry.externalFileAttributes >>> 16) & 0o777;
        });
      }),
    );
    expect(modes).toMatchObject({ 'problem.yaml': 0o644, [`${INPUT_VALIDATOR}/run`]: 0o755 });
  });
});
