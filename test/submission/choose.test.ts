import { describe, expect, test } from 'vitest';
import { appeal } from '../../src/grading/appeal.ts';
import { grade } from '../../src/grading/grade.ts';
import { stress } from '../../src/practice/stress/stress.ts';
import { folder, lacks, problemFile } from '../support/helpers.ts';
import { cMain, expectAccepted, judgeFiles } from '../support/programs.ts';

const RIGHT = 'input()\nprint("r")\n';
const WRONG = 'input()\nprint("l")\n';
const GREETER = 'print("Hello,", input())\n';
const CRASHING = 'input()\nprint(1 / 0)\n';

describe.skipIf(lacks('gcc', 'python3', 'go'))('which file is the program', () => {
  test.each<[string, Record<string, string>]>([
    ['a copy, beside a file that does nothing', { 'solver - Copy.py': RIGHT, 'board.py': 'print' }],
    ['a copy, beside its own empty original', { 'solver - Copy.py': RIGHT, 'solver.py': 'print()' }],
    ['one named like a test', { 'eight_puzzle_test.py': RIGHT, 'hello.py': 'print("Hello")' }],
    ['one named like a test, beside a greeter that reads', { 'eight_puzzle_test.py': RIGHT, 'hello.py': GREETER }],
    ['one of several that read', { 'a.py': GREETER, 'b.py': RIGHT, 'c.py': CRASHING, 'd.py': WRONG }],
    [
      'one that a demonstration imports',
      { 'solver.py': `if __name__ == "__main__": input(); print("r")`, 'demo.py': 'import solver\nprint("Demo")' },
    ],
    [
      'one beside a plot that needs a library',
      { 'solver.py': RIGHT, 'plot.py': 'import no_such_package\nprint(input())' },
    ],
    [
      'a script with no extension',
      { npuzzle: '#!/usr/bin/env python3\nimport board\nprint(board.R)', 'board.py': 'R = "r"' },
    ],
    ['one beside a notebook', { 'solver.py': RIGHT, 'report.ipynb': '{}' }],
    [
      'a needed C file named like a copy',
      { 'main.c': cMain('puts(move());', 'char *move(void);'), 'board_copy.c': 'char *move(void) { return "r"; }' },
    ],
    [
      'a needed C file, and not its old version',
      {
        'main.c': cMain('puts(move());', 'char *move(void);'),
        'a_old.c': 'char *move(void) { return "l"; }',
        'z.c': 'char *move(void) { return "r"; }',
      },
    ],
    [
      'a needed C file with a test main of its own',
      {
        'main.c': cMain('getchar(); puts(move());', 'char *move(void);'),
        'board.c': 'char *move(void) { return "r"; }\n#ifdef TEST\nint main() {}\n#endif',
      },
    ],
    [
      'a needed Go file named like a draft',
      {
        'a.go': 'package main\nimport "fmt"\nfunc main() { fmt.Print(move) }',
        'temp.go': 'package main\nconst move = "r"',
      },
    ],
  ])('%s', async (_, files) => expectAccepted(await judgeFiles(files)));

  test.each<[string, Record<string, string>]>([
    ['WA', { 'solver.py': WRONG, 'solver_old.py': RIGHT }],
    ['RE', { 'solver.py': CRASHING, 'backup/solver.py': RIGHT }],
    ['RE', { 'solver.py': CRASHING, 'test_solver.py': 'import solver\nprint("ok")' }],
    ['WA', { 'eight_test.py': WRONG, 'hello.py': GREETER }],
  ])('a faulty program keeps its %s: %j', async (verdict, files) => {
    expect((await judgeFiles(files)).verdict).toBe(verdict);
  });

  test.each<Record<string, string>>([
    { 'astar.py': RIGHT, 'bfs.py': `${RIGHT}# bfs` },
    { 'astar.py': WRONG, 'bfs.py': `${WRONG}# bfs` },
    { 'solver.py': CRASHING, 'checker.py': RIGHT },
    { 'solver.py': `import no_such_package\n${RIGHT}`, 'brute.py': RIGHT },
  ])('where the evidence is not clear, there is no score: %j', (files) =>
    expect(judgeFiles(files)).rejects.toThrow('more than one program'),
  );

  test('grade, appeal and stress choose alike, and a rerun tries nothing again', async () => {
    const path = folder({ 'ann/hello.py': GREETER, 'ann/test.py': RIGHT });
    const options = { out: folder(), problem: problemFile() };
    expect((await grade(path, options)).report.submissions).toMatchObject([{ score: 100 }]);
    expect((await grade(path, options)).judged).toBe(0);
    expect((await appeal(options.out, 'ann', {})).report.submissions).toMatchObject([{ score: 100 }]);
    expect(await stress(`${path}/ann`, { problem: options.problem, count: 1 })).toMatchObject({ failure: null });
  });
});
