import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { grade } from '../../src/grading/grade.ts';
import { judge } from '../../src/practice/judge.ts';
import { stress } from '../../src/practice/stress/stress.ts';
import { cli, file, folder, lacks, ONE_MOVE, problemFile, sample } from '../support/helpers.ts';

type Files = Record<string, string>;

async function judged(changes: object, files: Files, options = {}) {
  return (await judge(folder(files), { problem: problemFile(changes), ...options })).submissions[0];
}

async function expectAccepted(changes: object, files: Files) {
  const { verdict, message, compilerOutput, tests } = await judged(changes, files);
  expect(verdict, JSON.stringify([message, compilerOutput, tests[0]])).toBe('AC');
}

const calling = (expression: string | string[], more = {}) => ({
  input: { blank: '0' },
  call: { function: expression, ...more },
});
const notebook = (...cells: string[]) =>
  JSON.stringify({
    cells: [
      { cell_type: 'markdown', source: ['# Title'] },
      ...cells.map((source) => ({ cell_type: 'code', source: [source] })),
    ],
  });

describe.skipIf(lacks('g++', 'javac', 'python3'))('a function', () => {
  const SOLVE = 'def solve(rows):\n    print("trying left")\n    return ["right"] if rows[2] == [7, 0, 8] else None\n';

  test.each<[string, Files]>([
    ['in a file of any name', { 'hw 3.final.py': SOLVE, 'plot.py': 'print(1)' }],
    [
      'with a demonstration that never ends',
      { 'a.py': `${SOLVE}def main():\n    while True: solve(input())\nmain()\nresult = solve(1 / 0)\n` },
    ],
    [
      'with a demonstration in a helper',
      { 'a.py': `import helper\n${SOLVE}`, 'helper.py': 'import sys\nprint(input())\nsys.exit(3)\n' },
    ],
    ['with an import that it does not need', { 'a.py': `import no_such_plotter\n${SOLVE}` }],
    [
      'with a table that is filled on import',
      {
        'a.py':
          'T = {}\ndef fill():\n    T[0] = "r"\nfill()\nfor n in (1,): T[n] = ""\ndef solve(rows): return T[0] + T[1]\n',
      },
    ],
    ['as a method', { 'a.py': 'class Mine:\n    def solve(self, rows): return iter("r")\n' }],
    [
      'in a package',
      { 'p/__init__.py': '', 'p/a.py': 'from .b import R\ndef solve(rows): return R\n', 'p/b.py': 'R = "r"' },
    ],
    ['beside one that fails', { 'first.py': SOLVE, 'second.py': 'def solve(rows): pass' }],
    [
      'that prints without end',
      { 'a.py': 'def solve(rows):\n    for _ in range(200): print("x" * 100000)\n    return "r"\n' },
    ],
    [
      'in a notebook',
      {
        'Untitled.ipynb': notebook(
          '%matplotlib inline\n!pip install x',
          'this is ( no code',
          SOLVE,
          'solve(undefined)',
        ),
      },
    ],
    [
      'in JavaScript',
      {
        'a.js':
          'var solve = function (rows) { seen++; return seen === 1 && [WAY]; };\nconst WAY = "right"; let seen = 0;\nconst result = solve([]);\nconsole.log(result); process.exit(1);',
      },
    ],
    [
      'in a module',
      {
        'a.mjs': 'import { way } from "./b.mjs";\nexport default class S { solve(rows) { return way(rows); } }',
        'b.mjs': 'export const way = async (rows) => rows[2][1] ? "" : "r";',
      },
    ],
    ['in CommonJS', { 'a.js': 'exports.solve = (rows) => "r";\nif (require.main === module) throw 1;' }],
    [
      'in TypeScript',
      { 'a.ts': 'function solve(rows: number[][]): string[] { return rows.length === 3 ? ["r"] : []; }' },
    ],
    [
      'in Java',
      {
        'x/Mine.java':
          'package x; import java.util.*; import no.such.Unused;\nclass Mine { enum Way { RIGHT } List<Way> solve(List<List<Integer>> rows) { return rows.get(2).get(1) == 0 ? List.of(Way.RIGHT) : null; } }',
      },
    ],
    [
      'in C++, with a main',
      {
        'a.cpp':
          '#include <string>\nstd::string solve(int rows[3][3]) { return rows[2][1] ? "" : "r"; }\nint main() { for (;;); }',
      },
    ],
    [
      'in C++, as a method in a header',
      {
        'a.h':
          '#pragma once\n#include <vector>\nstruct S { std::vector<char> solve(std::vector<std::vector<int>> &rows); };',
        'a.cpp': '#include "a.h"\nstd::vector<char> S::solve(std::vector<std::vector<int>> &rows) { return {\'r\'}; }',
      },
    ],
  ])('is found %s', (_, files) => expectAccepted(calling('solve({rows})'), files));

  const chain = calling(['Absent({tiles})', 'Solver(Board({tiles}), "fast", {height}).path()'], {
    also: { count: 'Solver(Board({tiles}), "fast", {height}).moves' },
  });
  test.each<[string, Files]>([
    [
      'Python',
      {
        's.py':
          'class Solver:\n    def __init__(self, b, how, n): self.moves = b.t[8] - n - len(how)\n    def path(self): return "r"',
        'b.py': 'class Board:\n    def __init__(self, t): self.t = t',
      },
    ],
    [
      'JavaScript',
      {
        's.js':
          'function Board(t) { this.t = t; }\nBoard.prototype.at = function (i) { return this.t[i]; };\nclass Solver { constructor(b, how, n) { this.moves = b.at(8) - n - how.length; } path() { return "r"; } }',
      },
    ],
    [
      'Java',
      {
        'S.java':
          "class Solver { private int moves; Solver(Board b, String how, int n) { moves = b.t[8] - n - how.length(); } char[] path() { return new char[] {'r'}; } }",
        'B.java': 'class Board { byte[] t; Board(byte[] t) { this.t = t; } }',
      },
    ],
    [
      'C++',
      {
        's.cpp':
          '#include <string>\n#include <vector>\nstruct Board { std::vector<int> t; Board(std::vector<int> t) : t(t) {} };\nclass Solver { public: int moves; Solver(Board &b, std::string how, int n) : moves(b.t[8] - n - how.size()) {} const char *path() const { return "r"; } };',
      },
    ],
  ])('takes objects, constants and a list of names in %s', (_, files) => expectAccepted(chain, files));

  test('that prints its answer in place of returning it earns the credit for a wrong form', async () => {
    const result = await judged(
      { ...calling('solve({rows})'), credit: { format: 0.5 } },
      { 'a.py': 'def solve(rows): print("r")' },
    );
    expect([result.verdict, result.score]).toEqual(['WA', 50]);
  });

  test('that is not there, or needs a library that is not here, gives no score', async () => {
    await expect(judged(calling('solve({rows})'), { 'a.py': 'def slove(rows): pass' })).rejects.toThrow(
      'does not define solve',
    );
    const result = await judged(calling('solve({rows})'), {
      'a.py': 'import no_such as n\ndef solve(rows): return n.f()',
    });
    expect(result).toMatchObject({ verdict: 'JE', score: null });
  });

  test("that throws is RE, with the student's own line", async () => {
    const { tests } = await judged(calling('solve({rows})'), { 'a.py': '\ndef solve(rows): return rows[3]' });
    expect(tests[0]).toMatchObject({ verdict: 'RE', evidence: { call: 'solve([[1,2,3],[4,5,6],[7,0,8]])' } });
    expect(tests[0].evidence?.stderr).toMatch(/^Traceback.*\n.*a\.py", line 2/);
  });

  test('can be put under stress', async () => {
    const { failure } = await stress(file('a.py', 'class Solution:\n  def slidingPuzzle(self, board): return -1'), {
      problem: 'leetcode-773',
      exhaustive: true,
    });
    expect(failure?.reason).toBe('said-unsolvable');
  });

  test("a Princeton Board loses the points of its broken methods, and may use the library's other classes", async () => {
    const read = (name: string) => readFileSync(sample(`princeton/accepted/twin/${name}.java`), 'utf8');
    const board = read('Board')
      .replace(/int hamming\(\) \{/, '$& if (true) throw new Error();')
      .replace(/int dimension\(\) \{/, '$& if (true) return -7;');
    const solver = read('Solver')
      .replace(/import .*MinPQ;/, 'import edu.princeton.cs.algs4.BlackFilter;')
      .replace(/\}\s*$/, 'ST<String, Bag<Board>> unused; }');
    const tests = ['dimension', 'hamming', 'manhattan', 'two/02'];
    const [{ groups }] = (
      await judge(folder({ 'Board.java': board, 'Solver.java': solver }), { problem: 'princeton', tests })
    ).submissions;
    expect(Object.fromEntries(groups.map(({ name, verdict }) => [name, verdict]))).toEqual({
      two: 'AC',
      dimension: 'WA',
      hamming: 'RE',
      manhattan: 'AC',
    });
  });

  test("students behind a problem's own driver are told apart", async () => {
    const root = folder({
      'p/problem.json': JSON.stringify({
        name: 'p',
        board: { size: '3x3' },
        languages: { python: { driver: 'run.py' } },
        groups: [{ name: 'all', points: 1, boards: [{ kind: 'fixed', boards: [ONE_MOVE] }] }],
      }),
      'p/run.py': 'print(__import__("sol" + "ver").answer())',
      'class/ann/solver.py': 'def answer(): return "r"',
      'class/bo/solver.py': 'def answer(): return "r"',
      'class/cy/solver.py': 'def answer(): return "l"',
    });
    const { report } = await grade(`${root}/class`, { problem: `${root}/p`, out: `${root}/out` });
    expect(report.submissions.map(({ verdict, student }) => [verdict, student?.sameAs ?? []])).toEqual([
      ['AC', ['bo']],
      ['AC', ['ann']],
      ['WA', []],
    ]);
  });
});

describe.skipIf(lacks('javac', 'python3'))('a program', () => {
  const shell = (body: string) => ({ run: `#!/bin/sh\n${body}` });

  test("gets each group's own arguments, rules and limits", async () => {
    const boards = [{ kind: 'fixed', boards: [ONE_MOVE] }];
    const groups = [
      { name: 'short', points: 1, boards },
      {
        name: 'long',
        points: 2,
        call: { with: { how: 'lrr' } },
        rules: { shortest: false },
        limits: { timeSeconds: 3 },
        boards,
      },
      { name: 'count', points: 4, call: { args: ['1', '{commas}', '{each}'] }, ask: 'manhattan', boards },
    ];
    const call = { args: ['{how}', '{commas}', '{each}'], with: { how: 'r' } };
    const { score, tests } = await judged({ call, groups }, shell('[ "$2 $#" = "1,2,3,4,5,6,7,x,8 11" ] && echo $1'));
    expect([score, tests.map(({ timeLimitMs }) => timeLimitMs)]).toEqual([7, [undefined, 3000, undefined]]);
  });

  test('is judged on the file that it writes, and never on one that came with it', async () => {
    const changes = { output: { from: 'out.txt' } };
    await expectAccepted(changes, { ...shell('echo noise; echo r > Out.txt'), 'out.txt': 'l' });
    expect((await judged(changes, { ...shell(':'), 'out.txt': 'r' })).tests[0].message).toBe(
      'The program did not write the file out.txt.',
    );
  });

  test('may answer a menu with a new Scanner for each prompt, and fail once the input ends', () =>
    expectAccepted(
      { call: { stdin: '2\n{rows}\n', otherwise: [{ stdin: '2\n{width}\n{rows}\n' }], anyExitCode: true } },
      {
        'A.java':
          'class A { static String ask() { return new java.util.Scanner(System.in).nextLine(); } public static void main(String[] a) { ask(); for (int n = Integer.parseInt(ask()); n > 0; n--) ask(); System.out.println("r"); ask(); } }',
      },
    ));

  test('may name its files as it likes, and has no score if it never answers', async () => {
    const changes = { call: { files: { '*.txt': '{compact}' } }, output: { from: '*', reading: 'free' } };
    const copy = (name: string) =>
      `text = open(${name}).read()\nopen("mine.txt", "w").write({"1234567x8": "r"}.get(text, "rrdd"))`;
    await expectAccepted(changes, { 'a.py': copy('"boards/Test 1.txt"') });
    await expectAccepted(changes, { 'a.py': copy('f"Input{1 + 2}.txt"') });
    expect(await judged(changes, { 'a.py': copy('input()') })).toMatchObject({ verdict: 'SKIP', score: null });
  });

  test.each<[object, Files, string | undefined]>([
    [{ forbid: ['queue.PriorityQueue'] }, { 'a.py': 'import queue\nqueue.PriorityQueue()' }, 'queue.PriorityQueue'],
    [{ forbid: ['queue.PriorityQueue'] }, { 'a.py': 'import queue # not PriorityQueue\nprint("r")' }, undefined],
    [{ forbid: ['heapq'] }, { 'a.py': 'import b\nprint("r")', 'b.py': 'from heapq import (\n  heappush)' }, 'heapq'],
    [
      { allow: ['sys'], packages: ['json'] },
      { 'a.py': 'import sys, json, b, os.path\nprint("r")', 'b.py': '' },
      'os.path',
    ],
    [
      { forbid: ['java.util.TreeSet'] },
      { 'A.java': 'import java.util.*; class A { TreeSet<A> a; public static void main(String[] a) {} }' },
      'java.util.TreeSet',
    ],
  ])('under %j, %j imports %s without leave', async (rules, files, name) => {
    const { verdict, diagnostics } = await judged({ languages: { python: rules, java: rules } }, files);
    expect([verdict, diagnostics[0]?.data]).toEqual(name ? ['CE', { modules: [name] }] : ['AC', undefined]);
  });

  test("doctor checks a problem's packages", async () => {
    const { exitCode, stdout } = await cli([
      'doctor',
      '-p',
      problemFile({ languages: { python: { packages: ['json', 'no_such'] } } }),
    ]);
    expect([exitCode, stdout]).toEqual([
      3,
      expect.stringMatching(/json +python +ok\s+no_such +python +missing +python3 -m pip install no_such/),
    ]);
  });
});

const inGroup = (terms: object) => ({ groups: [{ name: 'a', points: 1, boards: [{ kind: 'nearest' }], ...terms }] });

test.each([
  [{ call: { args: ['{board}'] } }, /call: there is no placeholder \{board\}\. Use \{tiles\}/],
  [{ call: { function: 'solve({rows}' } }, /has its end where "," or "\)" should be/],
  [{ call: { function: 'f()', stdin: '' } }, /"stdin" is for a program/],
  [{ call: { files: { '../x': '' } } }, /at call.files: .*no folder/],
  [{ output: { from: 'result' } }, /Set call.function/],
  [{ input: { cases: 'counted' }, output: { reading: 'free' } }, /Set input.cases/],
  [inGroup({ call: { function: 'f()' } }), /at groups\[0\]: .*call.function/],
  [inGroup({ nodes: { search: 'manhattan' } }), /at groups\[0\]: .*"figures"/],
  [inGroup({ ask: 'hamming' }), /at groups\[0\].ask: .*"misplaced"/],
  [inGroup({ rules: { shortes: false } }), /at groups\[0\].rules: unknown key "shortes"/],
])('%j is refused with its place and a remedy', async (changes, message) => {
  await expect(judge(file('a.js', ''), { problem: problemFile(changes) })).rejects.toThrow(message);
});
