import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import * as fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { landlockAbi, SOCKET_PATHS_FROM_ABI } from '../../src/sandbox/box/landlock.ts';
import { startBox } from '../../src/sandbox/box-runner.ts';
import { Scratch } from '../../src/sandbox/scratch.ts';
import { systemPaths } from '../../src/sandbox/system-paths.ts';
import { CLI, file, folder, lacks, ONE_MOVE, problemFile } from '../support/helpers.ts';
import { cMain, expectAccepted, judgeFiles, LEVELS } from '../support/programs.ts';

/** Each test of these finds what the one before it left. */
const AGAIN = { boards: [ONE_MOVE, ONE_MOVE, ONE_MOVE], jobs: 1, timeLimit: 20 };
const python = (...lines: string[]) => `import os\n${lines.join('\n')}\nprint("r")\n`;
const TCP = python(
  'import socket',
  'server = socket.socket(); server.bind(("localhost", 40123)); server.listen()',
  'client = socket.create_connection(("localhost", 40123)); peer = server.accept()[0]',
  'peer.send(b"x"); peer.close(); assert client.recv(1) == b"x"',
);

const hasSockets = (isolation: string) => isolation !== 'landlock' || landlockAbi() >= SOCKET_PATHS_FROM_ABI;

describe.skipIf(lacks('gcc', 'python3', 'javac')).each([...LEVELS, 'none'] as const)('%s', (isolation) => {
  test.each<[string, Record<string, string>]>([
    ['a shipped table', { 'a.py': 'print(open("data/t.txt").read())', 'data/t.txt': 'r' }],
    ['a cache beside the source', { 'a.py': python('open(__file__ + ".cache", "x").write("x")') }],
    [
      'changes to shipped files',
      {
        'a.py': python(
          'assert [open(name).read() for name in ("a", "b", "c", "d/e")] == ["1", "2", "3", "4"]',
          'assert sorted(os.listdir()) == ["a", "a.py", "b", "c", "d"]',
          'open("a", "w").write("9"); os.rename("b", "x"); os.rename("c", "b"); os.rename("x", "c")',
          'os.remove("d/e"); os.rmdir("d"); os.symlink("/", "d")',
        ),
        a: '1',
        b: '2',
        c: '3',
        'd/e': '4',
      },
    ],
    ['tmpfile', { 'a.c': cMain('FILE *f = tmpfile(); fputs("r", f); rewind(f); putchar(fgetc(f));') }],
    [
      'reopened streams',
      {
        'a.py':
          'assert open("/dev/stdin").read()\nfor path, text in (("/dev/stdout", "r"), ("/dev/fd/1", "\\n")):\n  with open(path, "w") as out: out.write(text)\nprint()',
      },
    ],
    ['a larger stack', { 'a.py': python('import resource', 'resource.setrlimit(resource.RLIMIT_STACK, (-1, -1))') }],
  ])('%s', async (_, files) => expectAccepted(await judgeFiles(files, { ...AGAIN, isolation })));

  test('a forkserver and a manager work where sockets can be confined, and elsewhere give no score', async () => {
    const program =
      'import multiprocessing as m\nif __name__ == "__main__":\n  with m.Manager() as manager, m.get_context("forkserver").Pool(1) as pool: print(pool.apply(str, manager.list("r")))';
    const { verdict } = await judgeFiles({ 'a.py': program }, { ...AGAIN, isolation });
    expect(verdict).toBe(hasSockets(isolation) ? 'AC' : 'JE');
  });

  test("the test's input file takes the place of the author's own", async () => {
    const files = { 'hw/a.py': python('import sys', 'assert "x" in open(sys.argv[1]).read()'), 'hw/input.txt': 'old' };
    expectAccepted(await judgeFiles(files, { ...AGAIN, isolation, problem: problemFile({ input: { via: 'file' } }) }));
  });
});

describe.skipIf(lacks('gcc', 'python3', 'javac')).each(LEVELS)('%s', (isolation) => {
  test("/tmp is the test's own", async () => {
    const name = `tilejudge-surroundings-${process.pid}`;
    writeFileSync(`/tmp/${name}`, 'outside');
    onTestFinished(() => rmSync(`/tmp/${name}`));
    const program = python(
      'import shutil, socket',
      `for top in ("/tmp", "/var/tmp", "/dev/shm"):`,
      `  path = top + "/${name}"; assert not os.path.exists(path)`,
      '  os.makedirs(path + "/a"); open(path + "/a/b", "w").write("x"); os.rename(path + "/a/b", path + "/c")',
      '  assert open(path + "/c").read() == "x" and sorted(os.listdir(path)) == ["a", "c"]',
      `  if ${hasSockets(isolation) ? 'True' : 'False'}:`,
      '    server = socket.socket(socket.AF_UNIX); server.bind(path + "/s"); server.listen()',
      '    socket.socket(socket.AF_UNIX).connect(path + "/s")',
      '  shutil.rmtree(path)',
      `open("/tmp/${name}", "x").write("inside")`,
    );
    expectAccepted(await judgeFiles({ 'a.py': program }, { ...AGAIN, isolation }));
    expect(readFileSync(`/tmp/${name}`, 'utf8')).toBe('outside');
  });

  test('a write through a mapping does not reach the next test', async () => {
    const program = python(
      'import mmap',
      'file = open("t", "r+b"); view = mmap.mmap(file.fileno(), 0)',
      'assert view[0] == 49',
      'view[0] = 50',
    );
    expectAccepted(await judgeFiles({ 'a.py': program, t: '1' }, { ...AGAIN, isolation }));
  });

  test('shipped files are not copied for each test, and do not count against the limit on files', async () => {
    const program = python(
      'import sys',
      'open("new", "wb").write(bytes(40 << 20))',
      'sys.exit(str(os.stat("table").st_ctime_ns))',
    );
    const { tests } = await judgeFiles({ 'a.py': program, table: Buffer.alloc(40 << 20) }, { ...AGAIN, isolation });
    expect(tests.map(({ verdict, evidence }) => [verdict, evidence?.stderr])).toEqual(
      Array(3).fill(['RE', tests[0].evidence?.stderr]),
    );
  });

  test('TCP works on a private loopback, and where there is none a failure has no score', async () => {
    const result = await judgeFiles({ 'a.py': TCP }, { ...AGAIN, isolation });
    if (isolation === 'namespaces') expectAccepted(result);
    else expect(result).toMatchObject({ verdict: 'JE', score: null, message: expect.stringContaining('socket') });
  });

  test("a runtime's own look at the network excuses no wrong answer", async () => {
    const source =
      'class A { public static void main(String[] a) throws Exception { java.nio.channels.SocketChannel.open(); System.out.println("l"); } }';
    expect((await judgeFiles({ 'A.java': source }, { isolation })).verdict).toBe('WA');
  });
});

test.skipIf(lacks('perl'))('under an older Landlock, a socket is refused and the run says so', async () => {
  const box = await startBox({ level: 'landlock', systemPaths: systemPaths(), maxLandlockAbi: 6 });
  onTestFinished(() => box.close());
  const script = 'use Socket; socket S, AF_UNIX, SOCK_STREAM, 0; bind S, pack_sockaddr_un "s"; listen S, 1 or exit 1';
  const limits = { cpuMs: 5000, wallMs: 20_000, memoryKb: 65_536, outputBytes: 4096, diskBytes: 65_536 };
  const [execution] = await box.run(
    { command: ['/usr/bin/perl', '-e', script], environment: {}, readable: [], limits },
    [{ stdin: '' }],
  );
  expect(execution).toMatchObject({ exitCode: 1, wasRefusedSocket: true });
});

test.skipIf(lacks('python3'))("asking for more stack succeeds even under the judge's own hard limit", async () => {
  const program = file('a.py', python('import resource', 'resource.setrlimit(resource.RLIMIT_STACK, (2**29, -1))'));
  const words = [process.execPath, CLI, 'judge', program, '--board', ONE_MOVE];
  expect((await execa('bash', ['-c', 'ulimit -s 8192; exec "$@"', '-', ...words], { reject: false })).exitCode).toBe(0);
});

test.skipIf(lacks('gcc', 'mount'))('programs run where the temporary folder is mounted noexec', async () => {
  const script = 'mount -t tmpfs -o noexec tmpfs "$0" && TMPDIR=$0 exec "$@"';
  const words = [
    process.execPath,
    CLI,
    'judge',
    file('a.c', cMain('puts("r");')),
    '--board',
    ONE_MOVE,
    '--isolation',
    'landlock',
  ];
  const { exitCode } = await execa('unshare', ['--map-root-user', '--mount', 'sh', '-c', script, folder(), ...words], {
    reject: false,
  });
  expect(exitCode).toBe(0);
});

test('whatever is done to a scratch folder, it is put back', () => {
  const shipped = { a: '1', b: '2', 'c/a': '3', 'c/c/b': '4' };
  const path = fc.array(fc.constantFrom('a', 'b', 'c'), { minLength: 1, maxLength: 3 }).map((names) => names.join('/'));
  const deeds = {
    write: (one: string) => writeFileSync(one, '5'),
    folder: (one: string) => mkdirSync(one, { recursive: true }),
    remove: (one: string) => rmSync(one, { recursive: true }),
    rename: (one: string, other: string) => renameSync(one, other),
    link: (one: string, other: string) => symlinkSync(other, one),
  };
  const steps = fc.array(fc.tuple(fc.constantFrom(...Object.values(deeds)), path, path), { maxLength: 8 });
  const source = folder(shipped);
  const contents = (root: string) =>
    readdirSync(root, { recursive: true, encoding: 'utf8' })
      .sort()
      .map((name) => [name, statSync(join(root, name)).isFile() && readFileSync(join(root, name), 'utf8')]);
  return fc.assert(
    fc.property(fc.array(steps, { minLength: 1, maxLength: 3 }), async (runs) => {
      const scratch = await Scratch.create(join(folder(), 'scratch'), source);
      for (const run of runs) {
        for (const [deed, one, other] of run) {
          try {
            deed(join(scratch.work, one), join(scratch.work, other));
          } catch {
            // Not every step is possible.
          }
        }
        await scratch.restore();
        expect(contents(scratch.work)).toEqual(contents(source));
      }
      await scratch.remove();
      expect(existsSync(dirname(scratch.work))).toBe(false);
    }),
  );
});
