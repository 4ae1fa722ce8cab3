import { chmodSync, cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { cli, folder, problemFile, ROOT } from '../support/helpers.ts';

const BINARIES = { esbuild: '@esbuild', koffi: '@koromix' };

/** Runs setup.sh with stand-ins for apt and npm, as if npm had left these packages of binaries. */
async function setUp(binaries: string[]) {
  const root = folder();
  await cli(['export', problemFile(), '--format', 'gradescope', '--out', join(root, 'source')]);
  const modules = join(root, 'source/node_modules');
  mkdirSync(join(modules, 'node/bin'), { recursive: true });
  symlinkSync(process.execPath, join(modules, 'node/bin/node'));
  // Copies, since a link would find the binaries beside its target.
  for (const name of Object.keys(BINARIES))
    cpSync(join(ROOT, 'node_modules', name), join(modules, name), { recursive: true });
  for (const name of ['piscina', ...binaries]) symlinkSync(join(ROOT, 'node_modules', name), join(modules, name));
  const bin = folder({ 'apt-get': '#!/bin/sh\n', 'own-npm': '#!/bin/sh\necho "$1 for $npm_config_node_version"\n' });
  for (const name of ['apt-get', 'own-npm']) chmodSync(join(bin, name), 0o755);
  const script = readFileSync(join(root, 'source/setup.sh'), 'utf8').replaceAll(
    '/usr/bin/node /usr/bin/npm',
    'own-npm',
  );
  const env = { AUTOGRADER_ROOT: root, PATH: `${bin}:${process.env.PATH}`, NODE_PATH: '' };
  return execa('bash', ['-c', script], { env, reject: false });
}

test('setup.sh has npm choose packages for the Node that it installs', async () => {
  const { exitCode, stdout, stderr } = await setUp(Object.values(BINARIES));
  expect(exitCode, stderr).toBe(0);
  expect(stdout).toContain('install for 26.0.0');
});

test.each(Object.entries(BINARIES))("setup.sh fails if %s's binary was skipped", async (name, skipped) => {
  const { exitCode, stderr } = await setUp(Object.values(BINARIES).filter((scope) => scope !== skipped));
  expect([exitCode, stderr]).toEqual([1, expect.stringContaining(`setup.sh: ${name} does not work`)]);
});
