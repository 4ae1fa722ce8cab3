import { chmodSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { judge } from '../../src/practice/judge.ts';
import { cli, file, folder, lacks, ONE_MOVE } from '../support/helpers.ts';

const boards = [ONE_MOVE];

describe.each([
  ['c', 'gcc', 'a.c', '#include <stdio.h>\nint main(void) { puts("r"); }'],
  ['cpp', 'g++', 'a.cpp', '#include <cstdio>\nint main() { puts("r"); }'],
  [
    'java',
    'javac',
    'Main.java',
    'public class Main { public static void main(String[] a) { for (int i = 0; i < 3000; i++) junk = new int[100000]; System.out.println("r"); } static int[] junk; }',
  ],
  ['python', 'python3', 'a.py', 'print("r")'],
  [
    'javascript',
    'node',
    'a.js',
    'let junk; for (let i = 0; i < 3000; i++) junk = new Array(10000).fill(i); console.log("r")',
  ],
  ['typescript', 'node', 'a.ts', 'import "node:fs"; enum Move { r }\nawait 0; console.log(Move[0] as string)'],
  ['rust', 'rustc', 'a.rs', 'fn main() { println!("r"); }'],
  ['go', 'go', 'a.go', 'package main\nimport "fmt"\nfunc main() { fmt.Println("r") }'],
])('%s', (language, tool, name, source) => {
  test.skipIf(lacks(tool))('passes a 32 MB problem, and a broken source is CE', async () => {
    const { submissions } = await judge([file(name, source), file(name, `${source}\n)(`)], {
      boards,
      problem: 'hdu-1043',
      memoryLimit: 32,
    });
    expect(submissions).toMatchObject([
      { language, verdict: 'AC', score: 100 },
      { verdict: 'CE', score: 0, compilerOutput: expect.stringContaining(name) },
    ]);
  });
});

test('any executable', async () => {
  expect((await judge(file('solver', '#!/bin/sh\necho r\n'), { boards })).submissions[0]).toMatchObject({
    language: 'executable',
    verdict: 'AC',
  });
});

test.skipIf(lacks('javac', 'python3')).each([
  [
    'Main.java',
    'public class Main { public static void main(String[] a) { System.out.println(new long[100000000].length); } }',
  ],
  ['a.js', 'const all = []; for (let i = 0; i < 1e4; i++) all.push(new Array(10000).fill(i));'],
  ['a.py', 'everything = [bytes([1]) * 1000000 for _ in range(500)]'],
])("a runtime's own out-of-memory exit is MLE: %s", async (name, source) => {
  expect((await judge(file(name, source), { boards, memoryLimit: 32 })).submissions[0].verdict).toBe('MLE');
});

test('a build is cached by content', async () => {
  const env = { TILEJUDGE_CACHE: folder() };
  for (const source of ['console.log("r")', 'console.log("r")', 'console.log("r" )']) {
    expect((await cli(['judge', file('a.ts', source), '--board', ONE_MOVE], { env })).exitCode).toBe(0);
  }
  expect(readdirSync(join(env.TILEJUDGE_CACHE, 'builds'))).toHaveLength(2);
});

describe("a user's table", () => {
  const run = async (languages: object, submission: string) => {
    const env = { TILEJUDGE_LANGUAGES: file('languages.json', JSON.stringify(languages)) };
    const { exitCode, stdout } = await cli(['judge', submission, '--board', ONE_MOVE, '--json'], { env });
    return { exitCode, ...JSON.parse(stdout).submissions[0] };
  };

  test('adds a language', async () => {
    const shell = { extensions: ['.shell'], run: ['sh', '{build}/{entry}'], timeFactor: 7 };
    expect(await run({ shell }, file('a.shell', 'echo r'))).toMatchObject({
      exitCode: 0,
      language: 'shell',
      timeLimitMs: 7000,
    });
  });

  test('a missing toolchain is JE with what to install', async () => {
    const c = { tool: { names: ['no-such-compiler'], install: 'the compiler' } };
    expect(await run({ c }, file('a.c', 'int main() {}'))).toMatchObject({
      exitCode: 3,
      verdict: 'JE',
      score: null,
      message: expect.stringContaining('Install the compiler'),
    });
  });

  test.skipIf(lacks('gcc'))('a compiler that breaks after it has passed its self-test is JE', async () => {
    const root = folder({
      'bin/cc': '#!/bin/sh\nexec "$(dirname "$0")/helper" "$@"\n',
      'bin/helper': '#!/bin/sh\nexec gcc "$@"\n',
    });
    for (const name of ['cc', 'helper']) chmodSync(join(root, 'bin', name), 0o755);
    const c = { tool: { names: [join(root, 'bin/cc')] } };
    expect((await run({ c }, file('a.c', ')('))).verdict).toBe('CE');
    rmSync(join(root, 'bin/helper'));
    expect(await run({ c }, file('a.c', 'int main() {}'))).toMatchObject({ verdict: 'JE', score: null });
  });

  test.each([{ build: [{ command: ['false'] }] }, { run: ['false'] }])(
    'a broken toolchain is JE, and no zero: %j',
    async (javascript) => {
      expect(await run({ javascript }, file('a.js', 'console.log("r")'))).toMatchObject({
        exitCode: 3,
        verdict: 'JE',
        score: null,
      });
    },
  );
});
