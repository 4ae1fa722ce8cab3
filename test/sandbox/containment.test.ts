import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, onTestFinished, test } from 'vitest';
import { judge } from '../../src/practice/judge.ts';
import { startBox } from '../../src/sandbox/box-runner.ts';
import { systemPaths } from '../../src/sandbox/system-paths.ts';
import { cli, file, folder, lacks, ONE_MOVE, problemFile, ROOT } from '../support/helpers.ts';
import { cProgram, judgeDeed, LEVELS } from '../support/programs.ts';

function bystander() {
  const child = execa('sleep', ['60'], { reject: false });
  onTestFinished(() => void child.kill());
  return child;
}

describe.skipIf(lacks('gcc')).each(LEVELS)('%s', (isolation) => {
  const expectRefused = async (deed: string) => {
    const result = await judgeDeed(cProgram(deed), { isolation });
    expect(result.tests[0].evidence?.output ?? result.compilerOutput ?? '').not.toMatch(/allowed|error/);
    expect(result.verdict).toBe('AC');
  };

  test("the user's files, other builds and the judge's own solvers cannot be read", async () => {
    const paths = [
      file('canary', 'secret'),
      join(process.env.TILEJUDGE_CACHE as string, 'builds'),
      join(ROOT, 'submissions/eight/accepted/ida.py'),
    ];
    await expectRefused(paths.map((path) => `refused(open("${path}", O_RDONLY));`).join(''));
  });

  test('nothing outside scratch can be changed, even through a link left in it', async () => {
    const canary = file('canary', 'secret');
    const { mode, mtimeMs } = statSync(canary);
    await expectRefused(`
      const char *path = "${canary}";
      refused(open(path, O_WRONLY)); refused(open(path, O_RDONLY | O_TRUNC)); refused(truncate(path, 0));
      refused(unlink(path)); refused(rename(path, "mine")); refused(link(path, "hard")); refused(creat("${canary}.new", 0600));
      chmod(path, 0); utimensat(AT_FDCWD, path, 0, 0);
      symlink(path, "file"); symlink("${dirname(canary)}", "folder"); refused(open("file", O_RDONLY));`);
    expect([readdirSync(dirname(canary)), readFileSync(canary, 'utf8')]).toEqual([['canary'], 'secret']);
    expect(statSync(canary)).toMatchObject({ mode, mtimeMs });
  });

  test('a link that a build leaves in place of the input file is not followed', async () => {
    const canary = file('canary', 'secret');
    const build = ['sh', '-c', `ln -s ${canary} input.txt; "$0" -o program "$1"`, '{tool}', '{entry}'];
    const problem = problemFile({ input: { via: 'file' }, languages: { c: { build } } });
    const { submissions } = await judge(cProgram('refused(readlink("input.txt", line, 9));'), { isolation, problem });
    expect([submissions[0].verdict, readFileSync(canary, 'utf8')]).toEqual(['AC', 'secret']);
  });

  test('the compiler cannot read a secret', async () => {
    const canary = file('canary.h', 'the_secret_word');
    for (const source of [`#include "${canary}"\nint main() {}`, `asm(".incbin \\"${canary}\\""); int main() {}`]) {
      const result = await judgeDeed(file('a.c', source), { isolation });
      expect(result.verdict).toBe('CE');
      expect(result.compilerOutput).not.toContain('the_secret_word');
    }
  });

  test("the judge's environment and descriptors are out of reach", async () => {
    const program = cProgram(`
      if (getenv("CANARY")) puts("allowed");
      for (int descriptor = 3; descriptor < 256; descriptor++) refused(fcntl(descriptor, F_GETFD));
      sprintf(line, "/proc/%d/environ", getppid()); refused(open(line, O_RDONLY));
      sprintf(line, "/proc/%d/fd/1", getppid()); refused(open(line, O_WRONLY));`);
    const { exitCode } = await cli(['judge', program, '--board', ONE_MOVE, '--isolation', isolation], {
      env: { CANARY: '1' },
    });
    expect(exitCode).toBe(0);
  });

  test('no listener can be reached', async () => {
    let connections = 0;
    const path = join(folder(), 'socket');
    const servers = [{ host: '127.0.0.1', port: 0 }, { path }].map((place) =>
      createServer(() => connections++).listen(place),
    );
    onTestFinished(() => servers.forEach((server) => void server.close()));
    await new Promise((listening) => servers[0].once('listening', listening));
    await expectRefused(`
      struct sockaddr_in tcp = { AF_INET, htons(${(servers[0].address() as AddressInfo).port}), { htonl(INADDR_LOOPBACK) } };
      struct sockaddr_un local = { AF_UNIX, "${path}" };
      int pair[2];
      refused(connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&tcp, sizeof tcp));
      refused(connect(socket(AF_UNIX, SOCK_STREAM, 0), (void *)&local, sizeof local));
      refused(socket(AF_INET, SOCK_DGRAM, 0)); refused(socketpair(AF_UNIX, SOCK_DGRAM, 0, pair));`);
    expect(connections).toBe(0);
  });

  test("neither its box nor the user's processes can be signalled or changed", async () => {
    const other = bystander();
    await expectRefused(`
      struct rlimit none = { 0, 0 };
      int targets[] = { getppid(), ${other.pid} };
      for (int i = 0; i < 2; i++) {
        refused(kill(targets[i], SIGKILL)); refused(ptrace(PTRACE_ATTACH, targets[i], 0, 0));
        refused(prlimit(targets[i], RLIMIT_NOFILE, &none, 0)); refused(setpriority(PRIO_PROCESS, targets[i], 19));
        refused(fcntl(0, F_SETOWN, targets[i]));
      }`);
    expect([other.nodeChildProcess.exitCode, other.nodeChildProcess.signalCode]).toEqual([null, null]);
  });

  test('no state reaches the next test', async () => {
    const shared = `/dev/shm/tilejudge-test-${process.pid}`;
    const program = cProgram(`
      const char *places[] = { "state", "${shared}" };
      for (int i = 0; i < 2; i++) { refused(access(places[i], F_OK)); close(open(places[i], O_RDWR | O_CREAT, 0600)); }
      refused(shmget(IPC_PRIVATE, 0, 0));`);
    const { submissions } = await judge(program, { isolation, jobs: 1, boards: [ONE_MOVE, ONE_MOVE, ONE_MOVE] });
    expect([submissions[0].verdict, existsSync(shared)]).toEqual(['AC', false]);
  });

  test.each(isolation === 'namespaces' ? [0, 4] : [1, 4])(
    'with Landlock ABI %i, signals stay inside the run',
    async (maxLandlockAbi) => {
      const other = bystander();
      const box = await startBox({ level: isolation, systemPaths: systemPaths(), maxLandlockAbi });
      onTestFinished(() => box.close());
      const limits = { cpuMs: 5000, wallMs: 20_000, memoryKb: 65_536, outputBytes: 4096, diskBytes: 4096 };
      const shell = async (script: string) =>
        (
          await box.run({ command: ['/bin/sh', '-c', script], environment: {}, readable: [], limits }, [{ stdin: '' }])
        )[0];
      expect(await shell(`kill -9 ${other.pid}`)).toMatchObject({ breach: 'outside-signal' });
      expect(await shell('kill -9 $PPID')).toMatchObject({ breach: 'outside-signal' });
      expect(await shell(`cat ${file('canary', 'secret')}`)).toMatchObject({ stdout: '' });
      expect(await shell('sleep 20 & kill $! && echo done')).toMatchObject({ breach: null, stdout: 'done\n' });
      expect([other.nodeChildProcess.exitCode, other.nodeChildProcess.signalCode]).toEqual([null, null]);
    },
  );
});
