import { chmodSync, cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, onTestFinished, test } from 'vitest';
import { CLI, cli, file, folder, lacks, ONE_MOVE, ROOT, sample } from '../support/helpers.ts';
import { withoutKernelFeatures } from '../support/old-kernel.ts';
import { cProgram, LEVELS } from '../support/programs.ts';

const JUDGE = ['judge', sample('eight/accepted/ida.ts'), '--board', ONE_MOVE, '--json'];

describe.skipIf(lacks('gcc'))('auto', () => {
  const run = async (features: Parameters<typeof withoutKernelFeatures>[0], words: string[]) =>
    execa(await withoutKernelFeatures(features), [process.execPath, CLI, ...words], { reject: false });

  test('takes the strongest level that works', async () => {
    expect(JSON.parse((await run([], JUDGE)).stdout).isolation).toBe('namespaces');
    expect(JSON.parse((await run(['landlock'], JUDGE)).stdout).isolation).toBe('namespaces');
    expect(JSON.parse((await run(['unshare'], JUDGE)).stdout).isolation).toBe('landlock');
  });

  test('refuses where none works, and says why and what to do', async () => {
    const { exitCode, stdout, stderr } = await run(['unshare', 'landlock'], JUDGE);
    expect([exitCode, stdout]).toEqual([3, '']);
    expect(stderr).toMatch(/namespaces: .*not permitted.*\n.*landlock: .*no Landlock.*--isolation none/s);
    expect((await run(['unshare', 'landlock'], [...JUDGE, '--isolation', 'none'])).exitCode).toBe(0);
  });

  test('names ptrace when that is what is denied', async () => {
    expect((await run(['ptrace'], JUDGE)).stderr).toMatch(
      /namespaces: ptrace is denied.*\n.*landlock: ptrace is denied/,
    );
  });

  test('doctor says why a stronger level is unavailable', async () => {
    const { stdout } = await run(['unshare'], ['doctor']);
    expect(stdout).toMatch(/Isolation: landlock\n +namespaces is unavailable: .*not permitted/);
    expect(stdout).toMatch(/typescript +ok +Node\.js/);
  });
});

test.skipIf(lacks('python3'))('a toolchain is found through its shim', async () => {
  const { stdout: real } = await execa('python3', ['-c', 'import sys; print(sys.executable)']);
  const shim = file('python3', `#!/bin/sh\nexec "${real}" "$@"\n`);
  chmodSync(shim, 0o755);
  const env = { PATH: `${join(shim, '..')}:${process.env.PATH}` };
  expect((await cli(['judge', file('a.py', 'print("r")'), '--board', ONE_MOVE], { env })).exitCode).toBe(0);
});

test.skipIf(lacks('gcc')).each(LEVELS)(
  '%s works for an ordinary user, who still cannot read their own files',
  async (isolation) => {
    const home = mkdtempSync(join(tmpdir(), 'tilejudge-user-'));
    onTestFinished(() => rmSync(home, { recursive: true }));
    // A copy, since the checkout may be closed to that user.
    for (const part of ['dist', 'problems', 'node_modules/koffi', 'node_modules/@koromix'])
      cpSync(join(ROOT, part), join(home, 'package', part), { recursive: true });
    cpSync(folder({ canary: 'secret' }), join(home, 'own'), { recursive: true });
    cpSync(
      cProgram(`refused(open("${home}/own/canary", O_RDONLY)); mkdir("a", 0700); mkdir("a/b", 0500);`),
      join(home, 'a.c'),
    );
    const user = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : {};
    // Node is copied only if it must be, since some builds find their libraries from where they lie.
    const { failed } = await execa(process.execPath, ['--version'], { ...user, cwd: '/', reject: false });
    const node = failed ? join(home, 'node') : process.execPath;
    if (failed) cpSync(process.execPath, node);
    if (user.uid) await execa('chown', ['-R', '65534:65534', home]);
    const words = [
      'package/dist/bundles/cli.cjs',
      'judge',
      'a.c',
      '--board',
      ONE_MOVE,
      '--board',
      ONE_MOVE,
      '--isolation',
      isolation,
    ];
    const env = { HOME: home, PATH: '/usr/bin:/bin' };
    const result = await execa(node, words, { ...user, cwd: home, env, extendEnv: false, reject: false });
    expect(result).toMatchObject({ exitCode: 0, stderr: '' });
  },
);
