import { chmodSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { Toolchains } from '../../src/submission/toolchain.ts';
import { cli, file, folder, lacks, ONE_MOVE } from '../support/helpers.ts';
import { cMain, expectAccepted, LEVELS } from '../support/programs.ts';

const ask = async (script: string, env = {}) => (await execa('python3', ['-c', script], { env })).stdout;
const onPath = (bin: string) => ({ PATH: `${bin}:${process.env.PATH}` });
const withTable = (languages: object) => ({ TILEJUDGE_LANGUAGES: file('languages.json', JSON.stringify(languages)) });

function link(target: string, path: string) {
  mkdirSync(dirname(path), { recursive: true });
  symlinkSync(target, path);
}

function writeModule(site: string) {
  mkdirSync(site, { recursive: true });
  writeFileSync(join(site, 'helpful.py'), 'MOVE = "r"');
}

describe.skipIf(lacks('gcc', 'python3')).each(LEVELS)('%s', (isolation) => {
  const judged = async (path: string, env: Record<string, string>) => {
    const { stdout } = await cli(['judge', path, '--board', ONE_MOVE, '--isolation', isolation, '--json'], { env });
    return JSON.parse(stdout).submissions[0];
  };
  const user = () => file('a.py', 'import heapq, zlib, helpful\nprint(helpful.MOVE)');

  test('a venv made with --copies', async () => {
    const venv = join(folder(), 'venv');
    await execa('python3', ['-m', 'venv', '--copies', '--without-pip', venv]);
    const env = onPath(join(venv, 'bin'));
    writeModule(await ask('import site; print(site.getsitepackages()[0])', env));
    expectAccepted(await judged(user(), env));
  });

  test("the user's site folder", async () => {
    const env = { PYTHONUSERBASE: folder() };
    writeModule(await ask('import site; print(site.getusersitepackages())', env));
    expectAccepted(await judged(user(), env));
  });

  test('a Python behind a linked folder', async () => {
    const real = await ask('import os, sys; print(os.path.realpath(sys.executable))');
    const root = folder();
    link(dirname(dirname(real)), join(root, 'share/python/cpython-3'));
    link(join('../share/python/cpython-3', real.split('/').slice(-2).join('/')), join(root, 'bin/python3'));
    expectAccepted(await judged(file('a.py', 'import heapq, zlib\nprint("r")'), onPath(join(root, 'bin'))));
  });

  test.each([
    ['linked to it', 'packages', 'char *move(void);', 'puts(move());'],
    [
      'loaded later, as Homebrew has them',
      'Cellar',
      '#include <dlfcn.h>',
      'puts(((char *(*)(void))dlsym(dlopen("libmove.so", RTLD_NOW), "move"))());',
    ],
  ])('a tool with a library from a sibling package, %s', async (_, store, top, body) => {
    const root = folder({
      'move.c': 'char *move(void) { return "r"; }',
      'tool.c': cMain(body, top),
      [`${store}/move/1/lib/x`]: '',
      [`${store}/tool/1/bin/x`]: '',
    });
    link(`../${store}/move/1`, join(root, 'opt/move'));
    link(`../${store}/tool/1/bin/tool`, join(root, 'bin/tool'));
    await execa('gcc', ['-shared', '-fPIC', 'move.c', '-o', 'opt/move/lib/libmove.so'], { cwd: root });
    const libraries = ['-Wl,--as-needed', '-Lopt/move/lib', '-lmove', '-ldl', `-Wl,-rpath,${root}/opt/move/lib`];
    await execa('gcc', ['tool.c', '-o', `${store}/tool/1/bin/tool`, ...libraries], { cwd: root });
    const own = { extensions: ['.own'], tool: { names: ['tool'] }, run: ['{tool}'] };
    expectAccepted(await judged(file('a.own', ''), { ...onPath(join(root, 'bin')), ...withTable({ own }) }));
  });

  test('an optional flag is dropped if it works only outside the sandbox, or breaks the program', async () => {
    const header = file('outside.h', '');
    const trial = { trial: ['-x', 'c', '-'], input: 'int main(void) {\n#ifdef BROKEN\nreturn 1;\n#endif\n}' };
    const extras = [['-include', header], ['-DBROKEN'], ['-DMOVE="r"']].map((flags) => ({ flags, ...trial }));
    const source = cMain('\n#ifndef BROKEN\nputs(MOVE);\n#endif\n');
    expectAccepted(await judged(file('a.c', source), withTable({ c: { tool: { names: ['gcc'], extras } } })));
  });

  test('a file beside a personal tool stays closed', async () => {
    const home = folder({ 'bin/tool': '#!/bin/sh\ncat "$(dirname "$0")/../lib/secret"; echo r', 'lib/secret': 'x' });
    chmodSync(join(home, 'bin/tool'), 0o755);
    const own = { extensions: ['.own'], tool: { names: [join(home, 'bin/tool')] }, run: ['{tool}'] };
    expectAccepted(await judged(file('a.own', ''), { HOME: home, ...withTable({ own }) }));
  });
});

test('a tool that was missing is found once it is installed', async () => {
  const tool = join(folder(), 'tool');
  const language = { id: 'own', name: 'Own', extensions: ['.own'], tool: { names: [tool] }, run: ['{tool}'] };
  const toolchains = new Toolchains();
  await expect(toolchains.find(language)).rejects.toThrow('is not on PATH');
  writeFileSync(tool, '#!/bin/sh\necho 1.0\n', { mode: 0o755 });
  expect(await toolchains.find(language)).toMatchObject({ version: '1.0' });
});
