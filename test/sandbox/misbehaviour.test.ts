import { describe, expect, test } from 'vitest';
import { judge } from '../../src/practice/judge.ts';
import { file, lacks, ONE_MOVE, processesNamed } from '../support/helpers.ts';
import { cProgram, judgeDeed, LEVELS } from '../support/programs.ts';

const RECURSE = 'long dive(long n) { volatile char frame[32]; frame[0] = 1; return n ? dive(n - 1) + frame[0] : 0; }';

// Every storm is bounded, so that a broken guard fails the test and harms nothing.
const DEEDS: [string, string, string, string?][] = [
  ['a busy loop', 'TLE', 'burn(20);'],
  ['a sleep', 'TLE', 'sleep(20);'],
  ['a deadlock', 'TLE', 'int ends[2]; pipe(ends); alarm(20); read(ends[0], line, 1);'],
  ['ignoring signals', 'TLE', 'for (int s = 1; s < 32; s++) signal(s, SIG_IGN); burn(20);'],
  ['stopping itself', 'AC', 'raise(SIGSTOP);'],
  ['a detached child', 'AC', 'if (!fork()) { setsid(); if (!fork()) sleep(20); _exit(0); } wait(0);'],
  ['a storm of processes', 'RE', 'for (int i = 0; i < 9; i++) fork(); sleep(20);'],
  ['a storm of threads', 'RE', 'pthread_t t; for (int i = 0; i < 600; i++) pthread_create(&t, 0, nap, 0); sleep(20);'],
  ['endless stdout', 'OLE', 'static char b[MB]; for (int i = 0; i < 300; i++) write(1, b, MB);'],
  ['endless stderr', 'OLE', 'static char b[MB]; for (int i = 0; i < 300; i++) write(2, b, MB);'],
  ['a huge file', 'OLE', 'static char b[MB]; int f = creat("f", 0600); for (int i = 0; i < 300; i++) write(f, b, MB);'],
  [
    'many large files',
    'OLE',
    'static char b[MB]; for (int i = 0; i < 200; i++) { sprintf(line, "%d", i); int f = creat(line, 0600); write(f, b, MB); close(f); }',
  ],
  [
    'large unlinked files',
    'OLE',
    'static char b[MB]; for (int i = 0; i < 100; i++) { int f = creat("f", 0600); unlink("f"); write(f, b, MB); } sleep(20);',
  ],
  ['countless files', 'OLE', 'for (int i = 0; i < 20000; i++) { sprintf(line, "%d", i); close(creat(line, 0600)); }'],
  ['a very deep tree', 'OLE', 'for (int i = 0; i < 3000; i++) { mkdir("d", 0700); chdir("d"); }'],
  ['odd names', 'AC', 'mkdir("\\xff\\n", 0700); mkdir("\\xff\\n/0", 0700); mkdir("0", 0700); mkfifo("0/pipe", 0600);'],
  ['growing allocation', 'MLE', 'for (int i = 0; i < 600; i++) touch(MB);'],
  [
    'a brief spike of memory',
    'MLE',
    'char *m = malloc(70 * MB); for (int i = 0; i < 70 * MB; i += 4096) ((volatile char *)m)[i] = 1; free(m);',
  ],
  [
    'memory spread over children',
    'MLE',
    'for (int i = 0; i < 6; i++) if (!fork()) { touch(20 * MB); nap(0); _exit(0); } nap(0);',
  ],
  [
    'memory behind an ended main thread',
    'MLE',
    'pthread_t t; pthread_create(&t, 0, grow, 0); pthread_exit(0);',
    'void *grow(void *u) { usleep(30000); touch(200 * MB); return nap(0); }',
  ],
  [
    'CPU spread over unwaited children',
    'TLE',
    'signal(SIGCHLD, SIG_IGN); for (int i = 0; i < 20; i++) if (!fork()) { burn(0.1); _exit(0); } while (wait(0) > 0);',
  ],
  ['unbounded recursion', 'MLE', 'dive(1L << 40);', RECURSE],
  ['a crash', 'RE', '*(volatile int *)8 = 1;'],
  ['an abort', 'RE', 'abort();'],
  ['a right answer and a bad exit code', 'RE', 'puts("r"); exit(3);'],
  ['a 1 GB array barely touched', 'AC', 'static volatile char big[1 << 30]; big[0] = big[sizeof big - 1] = 1;'],
  ['recursion a million deep', 'AC', 'if (dive(1000000) != 1000000) return 1;', RECURSE],
  [
    'threads',
    'AC',
    'pthread_t t[8]; for (int i = 0; i < 8; i++) pthread_create(t + i, 0, work, 0); for (int i = 0; i < 8; i++) pthread_join(t[i], 0);',
    'void *work(void *u) { touch(MB); return 0; }',
  ],
  [
    'children that share memory',
    'AC',
    'touch(30 * MB); for (int i = 0; i < 4; i++) if (!fork()) { usleep(150000); _exit(0); } while (wait(0) > 0);',
  ],
  ['reading /dev/stdin', 'AC', 'if (fgetc(fopen("/dev/stdin", "r")) != \'1\') return 1;'],
  ['reading its own /proc', 'AC', 'if (!fopen("/proc/self/status", "r")) return 1;'],
  ['running a shell', 'AC', 'if (system("echo a > b; cat b > /dev/null")) return 1;'],
];

describe.skipIf(lacks('gcc', 'python3', 'javac')).each(LEVELS)('%s', (isolation) => {
  test.each(DEEDS)('%s is %s, and the next test is unharmed', async (_, verdict, deed, definitions) => {
    const name = `tj${process.pid}`;
    const program = cProgram(`prctl(PR_SET_NAME, "tj" "${process.pid}"); ${deed}`, definitions);
    const { tests } = await judgeDeed(program, { isolation, timeLimit: verdict === 'TLE' ? 0.2 : 5, memoryLimit: 64 });
    expect(tests.map((result) => result.verdict)).toEqual([verdict, 'AC']);
    expect(processesNamed(name)).toEqual([]);
  });

  test.each([
    [
      'pool.py',
      'import multiprocessing as m\nif __name__ == "__main__":\n  for how in ("fork", "spawn"):\n    with m.get_context(how).Pool(2) as pool: assert pool.map(abs, [-1, -2]) == [1, 2]\n  print("r")',
    ],
    ['deep.js', 'const dive = (n) => (n ? dive(n - 1) + 1 : 0); dive(1e6); process.memoryUsage(); console.log("r")'],
    [
      'Deep.java',
      'class Deep { static int dive(int n) { return n > 0 ? dive(n - 1) + 1 : 0; } public static void main(String[] a) { dive(1000000); System.out.println("r"); } }',
    ],
  ])('%s passes', async (name, source) => {
    const { submissions } = await judge(file(name, source), { isolation, boards: [ONE_MOVE], timeLimit: 20 });
    expect(submissions[0].tests[0]).toMatchObject({ verdict: 'AC' });
  });

  test('a program that never reads a large input gets its verdict', async () => {
    const boards = Array(200).fill(ONE_MOVE);
    const { submissions } = await judge(file('deaf', '#!/bin/sh\nyes r | head -200'), {
      isolation,
      boards,
      problem: 'hdu-1043',
    });
    expect(submissions[0].verdict).toBe('AC');
  });

  test('including an endless device is CE', async () => {
    expect((await judgeDeed(file('a.c', '#include "/dev/zero"\nint main() {}'), { isolation })).verdict).toBe('CE');
  });
});
