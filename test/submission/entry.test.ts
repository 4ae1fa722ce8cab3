import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { type JudgeOptions, judge } from '../../src/practice/judge.ts';
import { file, folder, lacks, ONE_MOVE, problemFile } from '../support/helpers.ts';

async function judged(path: string, options: JudgeOptions = {}) {
  return (await judge(path, { boards: [ONE_MOVE], ...options })).submissions[0];
}

// A comment in GBK whose last byte is a backslash.
const gbk = (before: string, after: string) =>
  Buffer.concat([Buffer.from(before), Buffer.from([0xd6, 0xd0, 0xd5, 0x5c]), Buffer.from(after)]);
const cMain = (answer: string) => `#include <stdio.h>\nint main() { getchar(); puts(${answer}); }`;
const javaMain = (body: string) => `public static void main(String[] a) throws Exception { System.in.read(); ${body} }`;

describe.skipIf(lacks('g++', 'javac', 'python3', 'go', 'rustc'))('what people really write', () => {
  test.each([
    ['gnu++11', '#include <iostream>\nint main() { char s[99]; gets(s); memset(s, 0, 9); auto r = "r"; puts(r); }'],
    [
      'gnu++98',
      '#include <iostream>\nusing namespace std;\nint hash[9], next[9]; __int64 move;\nint main() { printf("r", hash[0] + next[0] + move); }',
    ],
    ['gnu++20', '#include <span>\n#include <cstdio>\nint main() { std::span<int> s; puts("r"); }'],
  ])('C++ that needs %s is built, with a note', async (standard, source) => {
    expect(await judged(file('a.cpp', source))).toMatchObject({
      verdict: 'AC',
      notes: [expect.stringContaining(`built as ${standard}`)],
    });
  });

  test("a CE shows the first attempt's errors, and a problem can pin one command", async () => {
    const { compilerOutput } = await judged(
      file('a.cpp', '#include <optional>\nstd::optional<int> fine;\nint main() { undeclared; }'),
    );
    expect(compilerOutput).toMatch(/^(?!.*optional).*undeclared/s);
    const problem = problemFile({
      languages: { cpp: { build: ['{tool}', '-std=c++98', '-o', 'program', '{sources}'] } },
    });
    expect((await judged(file('a.cpp', `${cMain('"r"')} auto f = []{};`), { problem })).verdict).toBe('CE');
  });

  test.each<[string, Record<string, string | Buffer>]>([
    ['ONLINE_JUDGE', { 'a.cpp': `#ifdef ONLINE_JUDGE\n${cMain('"r"')}\n#endif` }],
    ['GBK in C++', { 'a.CPP': gbk('#include <cstdio>\r\nint main() { // ', '\r\nputs("r"); }') }],
    ['GBK in Java', { 'a.java': gbk('// ', `\r\nclass A { ${javaMain('System.out.print("r");')} }`) }],
    ['GBK in Python', { 'a.py': gbk('# coding: gbk\n# ', '\nprint("r")') }],
    [
      'a misnamed Java file with a BOM and a package',
      {
        'poj 1077.java': `\ufeffpackage a.b;\r\n/* class Fake */ class Node {}\npublic final class Eight { static class Inner {} ${javaMain('System.out.print("r");')} }`,
      },
    ],
    [
      'a nested Java main',
      { 'x.java': `class Outer { static class Start { ${javaMain('System.out.print("r");')} } }` },
    ],
    ['a script with CRLF', { solver: '#!/bin/sh\r\necho r\r\n' }],
    ['a name like an option', { '-o @x {tool}.c': cMain('"r"') }],
    [
      'Board and Solver, each with a main',
      {
        'src/p/Board.java': `package p; public class Board { static String move = "r"; ${javaMain('')} }`,
        'src/p/Solver-1.java': `package p; public class Solver { ${javaMain('System.out.print(Board.move);')} }`,
        'src/p/BoardOld.java': 'package p; public class Board { broken }',
        'src/p/SolverTest.java': `package p; import org.junit.*; public class SolverTest { Solver s; ${javaMain('')} }`,
      },
    ],
    [
      'two Python modules',
      {
        'board.py': 'def move(): return input() and "r"\nif __name__ == "__main__": move()',
        'solver.py': 'from board import move\nprint(move())',
        'plain.py': 'print(1)',
      },
    ],
    [
      'a C++ tree with leftovers',
      {
        'my project/include/search.h': 'const char *answer();',
        'my project/src/main.cpp': `#include "search.h"\n${cMain('answer()')}`,
        'my project/src/search.cpp': '#include "search.h"\nconst char *answer() { return "r"; }',
        'my project/src/search2.cpp': '#include "search.h"\nconst char *answer() { return "l"; }',
        'my project/src/scratch.cpp': 'not even code',
        'my project/sol_old.cpp': cMain('"l"'),
        'my project/main.cpp~': cMain('"l"'),
        '__MACOSX/._main.cpp': '\0',
        'a.out': '\x7fELF',
      },
    ],
    [
      'a C file that is included',
      { 'a.c': `#include "b.c"\n${cMain('answer()')}`, 'b.c': 'char *answer() { return "r"; }' },
    ],
    [
      'a commented-out main',
      {
        'a.c': `char *answer();\n${cMain('answer()')}`,
        'b.c': 'char *answer() { return "r"; }\n/* int main() { getchar(); } */',
      },
    ],
    [
      'TypeScript modules',
      {
        'src/run.ts': 'import { move } from "./board"; console.log(move)',
        'src/board.ts': 'export const move = "r"',
        'vite.config.ts': 'x',
      },
    ],
    [
      'Go files',
      {
        'a.go': 'package main\nimport "fmt"\nfunc main() { fmt.Print(move()) }',
        'b.go': 'package main\nfunc move() string { return "r" }',
        'b_test.go': 'x',
      },
    ],
    [
      'a Rust crate',
      {
        'Cargo.toml': '',
        'src/main.rs': 'mod board; fn main() { print!("{}", board::MOVE); }',
        'src/board.rs': 'pub const MOVE: &str = "r";',
        'target/x.rs': 'fn main() {}',
      },
    ],
  ])('%s', async (_, files) => {
    const result = await judged(folder(files));
    expect(result.verdict, result.compilerOutput ?? result.message ?? result.tests[0].evidence?.stderr).toBe('AC');
  });

  test('a choice is reported, and a true tie is refused until --entry settles it', async () => {
    expect((await judged(folder({ 'sol.c': cMain('"r"'), 'sol_old.c': cMain('"l"') }))).notes).toEqual([
      expect.stringMatching(/Took sol.c .* left out sol_old.c/),
    ]);
    const both = folder({ 'astar.c': cMain('"r"'), 'bfs.py': 'input()\nprint("r")' });
    await expect(judged(both)).rejects.toThrow('more than one program: astar.c, bfs.py. Choose one with options.entry');
    expect((await judged(both, { entry: 'astar.c' })).verdict).toBe('AC');
  });

  test('a file that tells no language, or is wide with no mark to say so, is refused with the remedy', async () => {
    await expect(judged(file('a.txt', cMain('"r"')))).rejects.toThrow('options.language');
    expect((await judged(file('a.txt', cMain('"r"')), { language: 'C++' })).verdict).toBe('AC');
    await expect(judged(file('a.c', Buffer.from(cMain('"r"'), 'utf16le')))).rejects.toThrow('not UTF-8');
  });

  test('a problem supplies a driver, and a jar', async () => {
    const problem = problemFile({ languages: { c: { driver: 'driver.c' }, java: { support: ['lib.jar'] } } });
    const home = join(problem, '..');
    await execa(
      'sh',
      [
        '-c',
        `cp "$0" driver.c; javac -d . "$1"; jar cf lib.jar Lib.class`,
        file('d.c', `char *solve();\n${cMain('solve()')}`),
        file('Lib.java', 'public class Lib { public static String move = "r"; }'),
      ],
      { cwd: home },
    );
    expect((await judged(file('a.c', 'char *solve() { return "r"; }'), { problem })).verdict).toBe('AC');
    expect(
      (await judged(file('a.java', `class A { ${javaMain('System.out.print(Lib.move);')} }`), { problem })).verdict,
    ).toBe('AC');
  });

  test.each([
    ['freopen', '#include <cstdio>\nint main() { freopen("out.txt", "w", stdout); puts("r"); }'],
    [
      'without returning a value',
      '#include <cstdio>\nint show() { for (int i = 0; i < 1; i++) puts("r"); }\nint main() { show(); }',
    ],
  ])('a hint points at %s', async (hint, source) => {
    const { tests } = await judged(file('a.cpp', source));
    expect(tests[0].verdict).not.toBe('AC');
    expect(tests[0].hints).toEqual([expect.stringContaining(hint)]);
  });

  test('a guarded freopen gets no hint', async () => {
    const source =
      '#include <cstdio>\nint main() {\n#ifndef ONLINE_JUDGE\nfreopen("in", "r", stdin);\n#endif\n// freopen("in", "r", stdin);\n}';
    expect((await judged(file('a.cpp', source))).tests[0]).toMatchObject({ verdict: 'WA', hints: [] });
  });
});

describe.skipIf(lacks('gcc', 'go'))('what is no compile error', () => {
  const withHeader = (header: string) => `#include "${header}"\n${cMain('R')}`;

  test.each<[string, Record<string, string>]>([
    ['sources in a folder called program', { 'program/a.c': withHeader('a.h'), 'program/a.h': '#define R "r"' }],
    ['a header in a folder called program', { 'a.c': withHeader('program/a.h'), 'program/a.h': '#define R "r"' }],
    [
      'Go methods in two files',
      {
        'main.go': 'package main\nimport "fmt"\ntype A int\nfunc (a A) M() {}\nfunc main() { fmt.Print(new(B).M()) }',
        'heap.go': 'package main\ntype B int\nfunc (b *B) M() string { return "r" }',
      },
    ],
    ['data with no header', { 'a.c': `extern char R[];\n${cMain('R')}`, 'b.c': 'char R[] = "r";', 'c.c': 'Notes' }],
    [
      'a namespace with no header',
      {
        'a.cpp': `namespace n { const char *R(); }\n${cMain('n::R()')}`,
        'b.cpp': 'namespace n {\n  const char *R() { return "r"; }\n}',
      },
    ],
    [
      'a header with an old copy in another folder',
      { 'src/a.c': withHeader('a.h'), 'backup/a.h': 'broken', 'include/a.h': '#define R "r"' },
    ],
    ['a folder called package.json', { 'a.c': cMain('"r"'), 'package.json/notes.txt': '' }],
    [
      'escapes',
      {
        'a.c': `char *a = "\\"/*", *b = "\\\\"; char *R(void);\n${cMain('R()')}`,
        'b.c': 'char *R(void)\n{ return "r"; }',
      },
    ],
  ])('%s', async (_, files) => {
    expect((await judged(folder(files))).verdict).toBe('AC');
  });

  test("a driver finds the student's header under a wrapping folder", async () => {
    const problem = problemFile({ languages: { c: { driver: 'driver.c' } } });
    writeFileSync(join(problem, '../driver.c'), withHeader('a.h'));
    const path = folder({ 'hw/a.h': '#define R "r"', 'hw/notes.c': 'int unused;' });
    expect((await judged(path, { problem })).verdict).toBe('AC');
  });

  test('a compiler that is killed', async () => {
    const script = 'grep -q getchar "$0" && kill -9 $$; exec "$1" -o program "$0"';
    const problem = problemFile({ languages: { c: { build: ['sh', '-c', script, '{entry}', '{tool}'] } } });
    expect(await judged(file('a.c', cMain('"r"')), { problem })).toMatchObject({ verdict: 'JE', score: null });
  });
});
