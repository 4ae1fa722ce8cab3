import { describe, expect, test } from 'vitest';
import { lacks } from '../support/helpers.ts';
import { cMain, expectAccepted, judgeFiles } from '../support/programs.ts';

type Files = Record<string, string | Uint8Array>;

const latin1 = (text: string) => Buffer.from(text, 'latin1');
const utf16 = (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le');
const java = (body: string, members = '', name = 'A') =>
  `public class ${name} { ${members}\npublic static void main(String[] a) throws Exception { ${body} } }`;
const go = (body: string, imports = '') =>
  `package main\nimport "fmt"\n${imports}\nfunc main() { fmt.Println(${body}) }\n`;
const cargo = (name: string, more = '') => `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n${more}`;

describe.skipIf(lacks('g++', 'javac', 'python3', 'go', 'rustc', 'fpc'))('as people save it', () => {
  test.each<[string, Files]>([
    ['Python in GBK', { 'a.py': latin1('# coding: gbk\nprint({"\xd3\xd2": "r", "\xd7\xf3": "l"}["\\u53f3"])') }],
    [
      'Python in Latin-1',
      { 'a.py': latin1('#!/bin/python\n# -*- coding: latin-1 -*-\nprint("lr"[ord("\xe9") == 233])') },
    ],
    ['Python in no declared encoding', { 'a.py': latin1('# \xd3\xd2\nprint({"\xe9": "r", "\xe8": "l"}["\xe9"])') }],
    ['Python in UTF-16 that declares another', { 'a.py': utf16('# coding: gbk\n# Решение €\nprint("r")') }],
    ['C in Latin-1', { 'a.c': latin1(cMain('puts(sizeof "\xe9" == 2 ? "r" : "l");')) }],
    [
      'C in big-endian UTF-16',
      { 'a.c': utf16(cMain('puts(R);', '#include "a.h"')).swap16(), 'a.h': utf16('#define R "r"') },
    ],
    ['Java in Latin-1', { 'A.java': latin1(java('System.out.println(\'\xe9\' == 233 ? "r" : "l");')) }],
    ['a Java class named in GBK', { 'A八.java': latin1(java('System.out.println("r");', '', 'A\xb0\xcb')) }],
    ['Go in GBK', { 'a.go': latin1(`// \xd3\xd2\n${go('"r"')}`) }],
    [
      '.py.txt beside its tests',
      { 'solver.py.txt': 'input()\nprint("r")', 'test_solver.py': 'import unittest\nunittest.main()' },
    ],

    ['a Python package', { 'p/__init__.py': '', 'p/a/b.py': 'from ..c import R\nprint(R)', 'p/c.py': 'R = "r"' }],
    ['the inside of a package', { '__main__.py': 'from . import c\nprint(c.R)', 'c.py': 'R = "r"' }],
    ['the inside of a package that names itself', { 'run.py': 'from puzzle.c import R\nprint(R)', 'c.py': 'R = "r"' }],
    [
      'a package under a wrapping folder',
      { 'hw 1/p/main.py': 'from p.c import R\nprint(R)', 'hw 1/p/c.py': 'R = "r"' },
    ],
    ['a package under src', { 'hw/run.py': 'import p\nprint(p.R)', 'hw/src/p/__init__.py': 'R = "r"' }],

    [
      'data beside a wrapped source',
      { 'hw/src/a.c': cMain('putchar(fgetc(fopen("t", "r")));'), 'hw/src/t': 'r', 'hw/README': '' },
    ],
    [
      'data at the top of a project',
      { 'hw/src/a.py': 'print(open("data/t.txt").read())', 'hw/data/t.txt': 'r', 'hw/src/notes': '' },
    ],
    ['data named as on Windows', { 'a.py': 'print(open("Data\\\\Table.TXT").read())', 'data/table.txt': 'r' }],
    [
      'a Java resource',
      {
        'src/main/java/A.java': java('System.out.print((char) A.class.getResourceAsStream("/t").read());'),
        'src/main/resources/t': 'r',
      },
    ],
    ['a Java text block', { 'x.java': java('System.out.println("r");', 'String art = """\n{ \\""" class B {\n""";') }],
    [
      'a Node import in another case',
      { 'a.js': 'console.log(require("./Lib/Board").R)', 'lib/board.js': 'exports.R = "r"' },
    ],

    [
      'a Go file named like a test',
      { 'eight_test.go': go('move()'), '_b_windows.go': 'package main\nfunc move() string { return "r" }' },
    ],
    [
      'a wrapped Go module that asks for a newer Go',
      {
        'hw/go.mod': 'module puzzle\n\ngo 1.99.1\n\ntoolchain go1.99.2\n',
        'hw/cmd/a.go': go('board.R', 'import "puzzle/board"'),
        'hw/board/b.go': 'package board\nconst R = "r"',
      },
    ],
    [
      'a Cargo workspace',
      {
        'hw/Cargo.toml': '[workspace]\nmembers = ["app", "core"]',
        'hw/app/Cargo.toml': cargo(
          'eight-puzzle',
          '[dependencies]\ntile-core = { path = "../core" }\n[dev-dependencies]\ncriterion = "0.5"',
        ),
        'hw/app/src/main.rs': 'fn main() { env!("CARGO_PKG_NAME"); println!("{}", eight_puzzle::R); }',
        'hw/app/src/lib.rs': 'pub use tile_core::R;',
        'hw/core/Cargo.toml': cargo('tile-core'),
        'hw/core/src/lib.rs': 'pub const R: &str = "r";',
      },
    ],
    [
      'Go from before modules',
      {
        'hw/a.go': go('heap.R', 'import (\n\t_ "container/heap"\n\t"example.org/me/puzzle/heap"\n)'),
        'hw/heap/b.go': 'package heap\nconst R = "r"',
      },
    ],
    ['Rust of 2015', { 'a.rs': 'fn main() { let async = "r"; println!("{}", async); }' }],
    [
      'Pascal with a unit',
      {
        'a.pas': '{ unit x; } uses board; begin writeln(R) end.',
        'Board.pas': "unit Board; interface const R = 'r'; implementation end.",
      },
    ],
    ['Delphi', { 'a.dpr': "function f: string; begin result := 'r' end; begin writeln(f) end." }],

    [
      'includes as on Windows',
      {
        'src/a.cpp': cMain(
          'puts(R);',
          '#include <bits\\stdc++.h>\n#include <Math.h>\n#include "..\\Include\\Solver.h"',
        ),
        'include/solver.h': '#pragma once\n#include "MOVE.H"',
        'include/move.h': '#define R "r"',
      },
    ],
    [
      'an own header named like a standard one',
      {
        'a.c': cMain('puts(strchr(R, 114));', '#include <string.h>\n#include "String.h"'),
        'String.h': '#define R "r"',
      },
    ],
    [
      'a Visual Studio template',
      {
        'a.cpp':
          '#include "StdAfx.h"\n#include <conio.h>\n#include <Windows.h>\nint _tmain(int n, _TCHAR *w[]) { GetTickCount(); puts("r"); _getch(); }',
      },
    ],
    ...['c', 'cpp'].map((extension): [string, Files] => [
      `the checked functions in .${extension}`,
      {
        [`a.${extension}`]: cMain(
          `char a, b[9], c[20], d[20]; int n; __int64 big; FILE *f;
          scanf_s(" %c %*d %s %d", &a, 1, b, 9, &n); sscanf_s("5000000000", "%I64d", &big); gets_s(d, 20);
          sprintf_s(c, 20, "%c%s%d", a, b, n); _itoa_s(-12, b, 9, 10); strcat_s(c, 20, b); strcpy_s(d, 20, _strrev(itoa(6, b, 2)));
          if (!strcmp(c, "134-12") && !strcmp(d, "011") && big == 5000000000 && fopen_s(&f, "none", "r")) printf_s("r");`,
        ),
      },
    ]),
    [
      'an own itoa beside scanf_s',
      {
        'a.cpp': cMain(
          'char s[9]; int n; scanf_s("%d", &n); sprintf_s(s, "%c", itoa(n)); puts(s);',
          'char itoa(int n) { return 113 + n; }',
        ),
      },
    ],
    [
      "POJ's C++",
      {
        'a.cpp':
          '#include <iostream.h>\n#include <stdlib.h>\nint left, queue;\nvoid main() { char s[9]; cout << _itoa(27, s, 36) << endl; return; }',
      },
    ],
    ['void main in C', { 'a.c': '#include <stdio.h>\nvoid main(int n, char *w[])\n{ printf("r\\n"); }' }],
    [
      'C of the 1980s',
      {
        'a.c': 'show(text) char *text; { int *p = text; puts(p); return; }\nmain(n, w) char **w; { show("r"); }',
        'b.c': 'int unused;',
      },
    ],
    ['C23', { 'a.c': cMain('bool is = true; if (is) puts("r");') }],
  ])('%s', async (_, files) => expectAccepted(await judgeFiles(files)));

  test("a compiler's error keeps its line", async () => {
    const { compilerOutput } = await judgeFiles({ 'a.cpp': '#include "stdafx.h"\nvoid\nmain(\n)\n{\nmissing;\n}' });
    expect(compilerOutput).toContain('a.cpp:6:');
  });

  test.each<[string, Files]>([
    ['Kotlin', { 'Solver.kt': 'fun main() {}' }],
    ['C#', { 'Solver.cs': '', 'Solver.exe': 'MZ' }],
    ['Haskell', { 'Solver.hs': '', 'plot.py': 'print("a plot")' }],
  ])('%s is named, and not scored', (language, files) =>
    expect(judgeFiles(files)).rejects.toThrow(`is ${language}, which`),
  );
});

describe.skipIf(lacks('g++', 'javac', 'python3', 'go', 'rustc'))('what the machine lacks', () => {
  test.each<[string, Files]>([
    ['"no_such_package"', { 'a.py': 'import sys, no_such_package.part as p' }],
    ['"no-such-package"', { 'a.js': 'require("no-such-package")' }],
    ['"no-such-package"', { 'a.ts': 'import x from "no-such-package"; x()' }],
    ['"no/such.hpp"', { 'a.cpp': cMain('', '#include <no/such.hpp>') }],
    ['"org.no.Such"', { 'A.java': `import org.no.Such;\n${java('')} class B extends Such {}` }],
    ['"example.org/such"', { 'a.go': go('such.R', 'import "example.org/such"') }],
    [
      '"no_such"',
      { 'Cargo.toml': cargo('a', '[dependencies]\nno-such = "1"'), 'src/main.rs': 'fn main() { no_such::f(); }' },
    ],
    [
      '"example.org/such"',
      {
        'go.mod': 'module a\ngo 1.99.0\nrequire example.org/such v1.0.0',
        'a.go': go('such.R', 'import "example.org/such"'),
      },
    ],
    ['"QNoSuch"', { 'a.cpp': cMain('', '#include <QNoSuch>') }],
    ['Python 2', { 'a.py': 'print "r"' }],
    ['Python 2', { 'a.py': 'raw_input()\nprint("r")' }],
  ])('%s gives no score', async (name, files) => {
    expect(await judgeFiles(files)).toMatchObject({
      verdict: 'JE',
      score: null,
      message: expect.stringContaining(name),
    });
  });

  test('a Java file with no class runs, or else names the JDK that it needs', async () => {
    const result = await judgeFiles({
      'my solver.java': 'record Move(String name) {}\nvoid main() { IO.println(new Move("r").name()); }',
    });
    if (Number(/\d+/.exec(result.toolchain ?? '')) >= 25) expectAccepted(result);
    else expect(result).toMatchObject({ score: null, message: expect.stringContaining('JDK 25') });
  });

  test.each<[string, Files]>([
    ['RE', { 'a.py': 'try: import no_such_package\nexcept ImportError: pass\n1 / 0' }],
    ['RE', { 'a.py': 'import heapq\nheapq.heappop([])' }],
    ['CE', { 'a.py': 'print("a")\nprint "r"' }],
    ['CE', { 'a.c': cMain('missing;', '#ifdef _WIN32\n#include <direct.h>\n#endif') }],
    ['CE', { 'a.c': cMain('', '#include "forgotten.h"') }],
    ['CE', { 'a.rs': 'mod a { pub fn f() {} }\nuse a::g;\nfn main() {}' }],
  ])("a fault of the program's own is still %s: %j", async (verdict, files) => {
    expect(await judgeFiles(files)).toMatchObject({ verdict, score: 0 });
  });
});
