import { randomBytes } from 'node:crypto';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { Tester } from '../../src/judge/tester.ts';
import { judge } from '../../src/practice/judge.ts';
import { loadProblem } from '../../src/problem/problem.ts';
import { generateTests } from '../../src/problem/test-set.ts';
import { withBuild } from '../../src/submission/build.ts';
import { withHost } from '../../src/submission/host.ts';
import { identify } from '../../src/submission/identify.ts';
import { readSubmission } from '../../src/submission/intake.ts';
import { loadLanguages } from '../../src/submission/languages.ts';
import { CLI, file, GOAL, lacks, ONE_MOVE, problemFile, processesNamed, until } from '../support/helpers.ts';
import { cProgram, judgeDeed, LEVELS } from '../support/programs.ts';

describe.skipIf(lacks('gcc'))('measurement', () => {
  test.each(LEVELS)('%s: the figures are those that the program sees, whatever the judge holds', async (isolation) => {
    const { tests } = await judgeDeed(cProgram('touch(10 * MB); burn(0.1);'), { isolation });
    expect(tests[0].cpuMs).toBeGreaterThanOrEqual(100);
    expect(Math.abs((tests[0].memoryKb ?? 0) - 11 * 1024)).toBeLessThan(1024);
    expect(tests[1].memoryKb).toBeLessThan(2048);
  });

  test.each([
    ['a near miss is run three times', 'burn(0.42);', 3],
    ['a plain miss is run once', 'burn(20);', undefined],
  ])('%s', async (_, deed, runs) => {
    const { tests } = await judgeDeed(cProgram(deed), { timeLimit: 0.4 });
    expect([tests[0].verdict, tests[0].runs]).toEqual(['TLE', runs]);
  });

  test.each([
    ['JE', 'deep(1e6);'],
    ['RE', '*(volatile int *)0 = 1;'],
  ])("under a shell's hard limit on the stack, it is %s for %s", async (verdict, deed) => {
    const program = cProgram(
      deed,
      'int deep(int n) { volatile char pad[64] = {1}; return n ? deep(n - 1) + pad[0] : 0; }',
    );
    const words = [process.execPath, CLI, 'judge', program, '--board', ONE_MOVE, '--json'];
    const { stdout } = await execa('bash', ['-c', 'ulimit -s 8192; exec "$@"', '-', ...words], { reject: false });
    expect(JSON.parse(stdout).submissions[0].verdict).toBe(verdict);
  });

  test.each(LEVELS)('%s: a program that kills itself is RE, and one killed from outside is JE', async (isolation) => {
    expect((await judgeDeed(cProgram('raise(SIGKILL);'), { isolation })).verdict).toBe('RE');
    const name = `k${randomBytes(6).toString('hex')}`;
    const judging = judgeDeed(cProgram(`prctl(PR_SET_NAME, "${name}"); sleep(20);`), { isolation, timeLimit: 30 });
    const killed = new Set<string>();
    while (killed.size < 3) {
      const pid = await until(() => processesNamed(name).find((other) => !killed.has(other)));
      killed.add(pid);
      process.kill(Number(pid), 'SIGKILL');
    }
    expect(await judging).toMatchObject({ verdict: 'JE', score: null, tests: [{ runs: 3 }, {}] });
  });
});

test.each([
  [1, { verdict: 'AC', runs: 2 }, [3000, 12_000]],
  [3, { verdict: 'JE', runs: 3 }, [3000, 12_000, 48_000]],
])('a busy machine starves %i runs, and each gets longer', async (starved, result, expectedWalls) => {
  const problem = await loadProblem(problemFile());
  const { tests } = await generateTests(problem, '1');
  const project = identify(await readSubmission(file('a', '#!/bin/sh\n')), await loadLanguages());
  const { program } = await withHost({}, (host) => withBuild(project, host, {}, async (built) => built));
  const facts = { exitCode: 0, signal: null, cpuMs: 400, wallMs: 3000, memoryKb: 1, stdout: 'r', stderr: '' };
  const walls: number[] = [];
  const run = async ({ limits }) => [
    walls.push(limits.wallMs) <= starved
      ? { ...facts, breach: 'wall', waitedMs: 2600, waitedForDisk: true }
      : { ...facts, breach: null },
  ];
  expect(await new Tester(program, problem, {}).run({ run }, tests)).toMatchObject([result]);
  expect(walls).toEqual(expectedWalls);
});

test.each([1, 2, 5])('with %i jobs, only what a failure has settled is skipped', async (jobs) => {
  const boards = [{ kind: 'fixed', boards: [ONE_MOVE, GOAL, ONE_MOVE, GOAL] }];
  const groups = [
    { name: 'whole', points: 60, boards },
    { name: 'each', points: 40, scoring: 'per-test', boards },
  ];
  const run = async (failFast: boolean) => {
    const [{ tests, score }] = (
      await judge(file('a', '#!/bin/sh\necho r'), { problem: problemFile({ groups }), jobs, failFast })
    ).submissions;
    return `${tests.map(({ verdict }) => verdict).join(' ')} ${score}`;
  };
  expect(await run(false)).toBe('AC WA SKIP SKIP AC WA AC WA 20');
  expect(await run(true)).toBe('AC WA SKIP SKIP SKIP SKIP SKIP SKIP 0');
});
