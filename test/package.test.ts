import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { beforeAll, expect, test } from 'vitest';
import { folder, ONE_MOVE, ROOT, sample } from './support/helpers.ts';

let project: string;

beforeAll(async () => {
  // A copy without its scripts is packed, since a rebuild would pull dist/ from under the other tests.
  const manifest = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  const copy = folder({ 'package.json': JSON.stringify({ ...manifest, scripts: {} }) });
  for (const part of manifest.files) cpSync(join(ROOT, part), join(copy, part), { recursive: true });
  const { stdout: tarball } = await execa('npm', ['pack', '--silent'], { cwd: copy });
  project = folder();
  writeFileSync(join(project, 'package.json'), '{"type":"module"}');
  await execa('npm', ['install', '--ignore-scripts', '--prefer-offline', '--no-audit', join(copy, tarball)], {
    cwd: project,
  });
});

test('installed from its tarball, it judges just the same', async () => {
  const words = ['judge', sample('eight/accepted/ida.ts'), '--board', ONE_MOVE, '--json'];
  const { stdout } = await execa(join(project, 'node_modules/.bin/tilejudge'), words, { cwd: project });
  expect(JSON.parse(stdout)).toMatchObject({ isolation: 'namespaces', submissions: [{ verdict: 'AC' }] });
});
