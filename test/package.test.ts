import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { beforeAll, describe, expect, test } from 'vitest';
import { file, folder, lacks, ONE_MOVE, problemFile, ROOT, sample } from './support/helpers.ts';
import { LEVELS } from './support/programs.ts';

let project: string;
let tarball: string;

beforeAll(async () => {
  // A copy without its scripts is packed, since a rebuild would pull dist/ from under the other tests.
  const manifest = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  const copy = folder({ 'package.json': JSON.stringify({ ...manifest, scripts: {} }) });
  for (const part of manifest.files) cpSync(join(ROOT, part), join(copy, part), { recursive: true });
  tarball = join(copy, (await execa('npm', ['pack', '--silent'], { cwd: copy })).stdout);
  project = folder();
  writeFileSync(join(project, 'package.json'), '{"type":"module"}');
  await execa(
    'npm',
    [
      'install',
      '--ignore-scripts',
      '--prefer-offline',
      '--no-audit',
      tarball,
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

test('the installed library grades a class', async () => {
  const script = `import { grade } from 'tilejudge';
    const [submissions, problem] = process.argv.slice(1);
    console.log((await grade(submissions, { problem, out: 'out' })).report.submissions[0].score);`;
  const words = ['--input-type=module', '-e', script, folder({ 'ann.js': 'console.log("r")' }), problemFile()];
  expect((await execa(process.execPath, words, { cwd: project, env: { NO_COLOR: '1' } })).stdout).toBe('100');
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

describe.skipIf(lacks('g++', 'javac', 'python3', 'pypy3', 'rustc', 'go', 'fpc', 'mount'))(
  'installed under /usr',
  () => {
    const SOLVERS = {
      'a.c': '#include <stdio.h>\nint main(void) { puts("r"); }',
      'a.cpp': '#include <future>\n#include <cstdio>\nint main() { puts(std::async([] { return "r"; }).get()); }',
      'A.java': 'class A { public static void main(String[] a) { System.out.println("r"); } }',
      'a.py': 'import heapq, json\nprint("r")',
      'a.js': 'console.log("r")',
      'a.ts': 'console.log("r" as string)',
      'a.rs': 'fn main() { println!("r"); }',
      'a.go': 'package main\nimport "fmt"\nfunc main() { fmt.Println("r") }',
      'a.pas': "begin writeln('r') end.",
      spy: '#!/bin/sh\ncat /usr/lib/node_modules/tilejudge/package.json; ls /usr/lib >/dev/null && echo r',
    };
    let prefix: string;
    beforeAll(async () => {
      prefix = folder();
      await execa('npm', [
        'install',
        '--global',
        '--prefix',
        prefix,
        '--ignore-scripts',
        '--prefer-offline',
        '--no-audit',
        tarball,
      ]);
    });

    /** The machine's own /usr is left as it is. */
    function tilejudge(words: string[]) {
      const script = 'mount -t overlay overlay -o "lowerdir=$0:/usr" /usr && exec /usr/bin/tilejudge "$@"';
      const user = process.getuid?.() === 0 ? [] : ['--map-root-user'];
      return execa('unshare', [...user, '--mount', 'sh', '-c', script, prefix, ...words, '--json'], { reject: false });
    }

    test.each(LEVELS)('%s: doctor passes, and so does a solver in each language', async (isolation) => {
      const doctor = JSON.parse((await tilejudge(['doctor', '--isolation', isolation])).stdout);
      expect(doctor.languages.filter(({ state }) => state !== 'ok')).toEqual([]);
      const judged = async (...words: string[]) =>
        JSON.parse((await tilejudge(['judge', ...words, '--board', ONE_MOVE, '--isolation', isolation])).stdout)
          .submissions;
      const paths = Object.entries(SOLVERS).map(([name, source]) => file(name, source));
      const results = [
        ...(await judged(...paths)),
        ...(await judged(file('a.py', 'print("r")'), '--language', 'pypy')),
      ];
      expect(results.filter(({ verdict }) => verdict !== 'AC')).toEqual([]);
      expect(results.map(({ language }) => language).sort()).toEqual(doctor.languages.map(({ id }) => id).sort());
    });
  },
);
