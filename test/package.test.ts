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
  await execa(
    'npm',
    [
      'install',
      '--ignore-scripts',
      '--prefer-offline',
      '--no-audit',
      join(copy, tarball),
      `vitest@${manifest.devDependencies.vitest}`,
    ],
    {
      cwd: project,
    },
  );
});

test('installed from its tarball, it judges just the same', async () => {
  const words = ['judge', sample('eight/accepted/ida.ts'), '--board', ONE_MOVE, '--json'];
  const { stdout } = await execa(join(project, 'node_modules/.bin/tilejudge'), words, { cwd: project });
  expect(JSON.parse(stdout)).toMatchObject({ isolation: 'namespaces', submissions: [{ verdict: 'AC' }] });
});

test("the guide's vitest file guards a solver through the library, and its types hold", async () => {
  const [, example] =
    /```ts\n(\/\/ solver\.test\.ts.*?)```/s.exec(readFileSync(join(ROOT, 'docs/library.md'), 'utf8')) ?? [];
  writeFileSync(join(project, 'solver.test.ts'), example);
  const runWith = (solver: string) => {
    cpSync(sample(solver), join(project, 'solver.cpp'));
    return execa('vitest', ['run'], { cwd: project, preferLocal: true, reject: false, all: true });
  };
  expect(await runWith('eight/accepted/astar.cpp')).toMatchObject({ exitCode: 0 });
  expect(await runWith('eight/wrong_answer/astar_classic_bugs.cpp')).toMatchObject({
    exitCode: 1,
    all: expect.stringContaining('shortest'),
  });
  writeFileSync(
    join(project, 'typed.ts'),
    "import { judge } from 'tilejudge';\nconst wrong: number = (await judge('a')).submissions[0].verdict;",
  );
  const flags = ['--noEmit', '--strict', '--skipLibCheck', '--module', 'nodenext', 'typed.ts', 'solver.test.ts'];
  const { stdout } = await execa(join(ROOT, 'node_modules/.bin/tsc'), flags, { cwd: project, reject: false });
  expect(stdout.match(/^\S+ error .*/gm)).toEqual([
    expect.stringMatching(/^typed.ts.*not assignable to type 'number'/),
  ]);
});
