import {
  chmodSync,
  cpSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { cli, folder, lacks, ONE_MOVE, problemFile, processesNamed, ROOT } from '../support/helpers.ts';
import { withoutKernelFeatures } from '../support/old-kernel.ts';

const HIDDEN_BOARD = '1 2 3 4 5 x 7 8 6';
const ANSWER = `char line[99]; fgets(line, 99, stdin); puts(line[14] == 'x' ? "r" : "d");`;
const HEADERS = ['stdio', 'unistd', 'sys/prctl'].map((name) => `#include <${name}.h>\n`).join('');
const program = (body: string) => ({ 'main.c': `${HEADERS}int main() { ${body} }` });

const exported = join(folder(), 'source');
const roots: string[] = [];

beforeAll(async () => {
  const groups = [
    { name: 'secret', points: 60, hidden: true, boards: [{ kind: 'fixed', boards: [HIDDEN_BOARD] }] },
    { name: 'open', points: 40, boards: [{ kind: 'fixed', boards: [ONE_MOVE] }] },
  ];
  const problem = problemFile({ groups, limits: { timeSeconds: 10 } });
  const { exitCode, stderr } = await cli(['export', problem, '--format', 'gradescope', '--out', exported]);
  expect(exitCode, String(stderr)).toBe(0);
});

afterAll(() => {
  for (const root of roots) rmSync(root, { recursive: true, force: true });
});

/** Open to all users, so that only run_autograder's own permissions protect it. */
function layOut() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'autograder test-')));
  roots.push(root);
  chmodSync(root, 0o755);
  cpSync(exported, join(root, 'source'), { recursive: true });
  cpSync(join(exported, 'run_autograder'), join(root, 'run_autograder'));
  symlinkSync(join(ROOT, 'node_modules'), join(root, 'source/node_modules'));
  return root;
}

test('the seed is long, and setup.sh is valid Bash', async () => {
  expect(JSON.parse(readFileSync(join(exported, 'tests.json'), 'utf8')).seed).toMatch(/^[0-9a-f]{32}$/);
  await execa('bash', ['-n', join(exported, 'setup.sh')]);
});

describe.each(['isolated', 'bare'])('run_autograder on a kernel that is %s', (kernel) => {
  const check = test.skipIf(lacks('gcc') || (kernel === 'bare' && process.getuid?.() !== 0));
  let launcher: string | undefined;

  async function grade(files: Record<string, string>, root = layOut(), seconds = '60') {
    launcher ??= kernel === 'bare' ? await withoutKernelFeatures(['unshare', 'landlock']) : 'env';
    cpSync(folder(files), join(root, 'submission'), { recursive: true });
    const env = { AUTOGRADER_ROOT: root, AUTOGRADER_SECONDS: seconds };
    const { stdout } = await execa(launcher, [join(root, 'run_autograder')], { env, timeout: 90_000, reject: false });
    const text = readFileSync(join(root, 'results/results.json'), 'utf8');
    expect(text).not.toContain(JSON.parse(readFileSync(join(exported, 'tests.json'), 'utf8')).seed);
    return { ...JSON.parse(text), log: stdout };
  }

  check('an honest solver gets every point', async () => {
    const { score, tests, log } = await grade(program(ANSWER));
    expect(score, log).toBe(100);
    expect(tests).toMatchObject([{ score: 60 }, { score: 40, status: 'passed' }]);
    expect(log.includes('isolation none')).toBe(kernel === 'bare');
  });

  check('a wrong one is explained in visible groups only', async () => {
    const { score, tests } = await grade(program('puts("ul");'));
    expect(score).toBe(0);
    expect(tests[0].output).toBe("Passed 0 of 1 test.\nThis group's tests are hidden.");
    expect(tests[1].output).toContain('not-solved');
  });

  check('a compile error is a zero, and the compiler cannot read the answers', async () => {
    const root = layOut();
    const { score, output } = await grade({ 'main.c': `#include "${root}/source/tests.json"\nint main() {}` }, root);
    expect(score).toBe(0);
    expect(output).toMatch(/Permission denied|No such file/);
  });

  check('a program cannot read the answers, write the result or stay behind', async () => {
    const root = layOut();
    const attempt = (mode: string) => (path: string) => `if (fopen("${root}/${path}", "${mode}")) puts("${path}");`;
    const deeds = [
      ...['source/tests.json', 'source/problem/problem.json', 'source/tilejudge/dist/bundles/cli.cjs'].map(
        attempt('r'),
      ),
      ...['results/results.json', 'run_autograder', 'new'].map(attempt('a')),
      `if (!rename("${root}/results", "${root}/moved")) puts("moved");`,
      'if (!fork()) { setsid(); prctl(PR_SET_NAME, "gs-lingerer"); sleep(20); _exit(0); } usleep(100000);',
    ];
    const { score, log } = await grade(program(deeds.join('\n') + ANSWER), root);
    expect(score, log).toBe(100);
    expect(processesNamed('gs-lingerer')).toEqual([]);
  });

  check.each([
    ['an unclear entry point', { 'a.c': 'int main() {}', 'b.py': 'print(1)' }],
    ['no program', { 'notes.txt': 'soon' }],
  ])('%s has no score', async (_, files) => {
    const results = await grade(files);
    expect(results.output).toContain('NOT GRADED');
    expect(results).not.toHaveProperty('score');
    expect(results).not.toHaveProperty('tests');
  });

  check('a fault of the judge has no score', async () => {
    const root = layOut();
    const stored = join(root, 'source/tests.json');
    // The reference is now longer than the program's valid answer.
    writeFileSync(stored, readFileSync(stored, 'utf8').replace('"moves":"d"', '"moves":"dud"'));
    const results = await grade(program(ANSWER), root);
    expect(results.output).toContain('The judge itself failed');
    expect(results).not.toHaveProperty('score');
  });

  check('it stops in time, and keeps the points earned', async () => {
    const { score, output } = await grade(program(`${ANSWER} if (line[14] != 'x') sleep(20);`), layOut(), '6');
    expect(output).toContain('stopped after 6 s');
    expect(score).toBe(40);
  });
});
