import { type AddressInfo, createServer } from 'node:net';
import { execa } from 'execa';
import { describe, expect, onTestFinished, test } from 'vitest';
import { startBox } from '../../src/sandbox/box-runner.ts';
import { procSampler, psSampler } from '../../src/sandbox/plain/samples.ts';
import { startWindowsRunner } from '../../src/sandbox/windows-runner.ts';
import { cli, file, folder, lacks, ONE_MOVE, problemFile, processesNamed, until } from '../support/helpers.ts';
import { cProgram, judgeDeed } from '../support/programs.ts';

const limits = { cpuMs: 5000, wallMs: 20_000, memoryKb: 262_144, outputBytes: 4096, diskBytes: 65_536 };

describe.skipIf(lacks('gcc', 'ps'))('the level none', () => {
  test.each([
    ['TLE', 'burn(20);'],
    ['TLE', 'sleep(20);'],
    ['MLE', 'for (int i = 0; i < 300; i++) touch(MB); sleep(20);'],
    ['MLE', 'touch(70 * MB);'],
    ['OLE', 'static char b[MB]; for (int i = 0; i < 300; i++) write(1, b, MB);'],
    ['OLE', 'static char b[MB]; for (int i = 0; i < 300; i++) write(2, b, MB);'],
    ['RE', 'abort();'],
    ['AC', 'usleep(600000);'],
    ['AC', 'if (!fork()) { sleep(20); _exit(0); }'],
    ['AC', 'volatile char frame[32 * MB]; frame[0] = 1;'],
  ])('gives %s for %s', async (verdict, deed) => {
    const { tests } = await judgeDeed(cProgram(deed), {
      isolation: 'none',
      timeLimit: verdict.endsWith('LE') && verdict !== 'TLE' ? 5 : 0.3,
      memoryLimit: 64,
    });
    expect(tests.map((result) => result.verdict)).toEqual([verdict, 'AC']);
  });

  test("the figures are the program's own, whatever the judge holds", async () => {
    const { tests } = await judgeDeed(cProgram('touch(10 * MB); burn(0.1);'), { isolation: 'none' });
    expect(tests[0].cpuMs).toBeGreaterThanOrEqual(100);
    expect(Math.abs((tests[0].memoryKb ?? 0) - 11 * 1024)).toBeLessThan(1024);
    expect(tests[1].memoryKb).toBeLessThan(4096);
  });

  test.each([procSampler, psSampler])('%o sees a running group', async (sampler) => {
    const child = execa(process.execPath, ['-e', 'for (const end = Date.now() + 30000; Date.now() < end; );'], {
      detached: true,
      reject: false,
    });
    onTestFinished(() => void child.kill());
    const { sample } = sampler(child.pid as number);
    const [seen] = await until(() => sample()[0]?.cpuMs > 0 && sample());
    expect(seen).toMatchObject({ isReady: true, residentKb: expect.toSatisfy((kb) => kb > 10_000) });
  });

  test('a program does not outlive a judge that is killed', async () => {
    const name = `tjn${process.pid}`;
    const program = cProgram(`prctl(PR_SET_NAME, "${name}"); sleep(100);`);
    const judge = cli(['judge', program, '--board', ONE_MOVE, '--time-limit', '50', '--isolation', 'none']);
    await until(() => processesNamed(name).length === 1);
    judge.kill('SIGKILL');
    expect(await until(() => processesNamed(name).length === 0, 10)).toBe(true);
  });

  test('a program that cannot be started is JE', async () => {
    const result = await judgeDeed(file('a', '#!/no/such/shell\n'), { isolation: 'none' });
    expect(result).toMatchObject({ verdict: 'JE', score: null });
  });
});

test.skipIf(!process.env.CI && process.getuid?.() !== 0)('a spare user has no network', async () => {
  const server = createServer((peer) => peer.end()).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await until(() => server.listening);
  const command = ['/bin/bash', '-c', `: </dev/tcp/127.0.0.1/${(server.address() as AddressInfo).port}`];
  const exitCodes = [];
  for (const hasSpareUser of [false, true]) {
    const box = await startBox({ level: 'none', systemPaths: [], hasSpareUser });
    onTestFinished(() => box.close());
    exitCodes.push((await box.run({ command, environment: {}, readable: [], limits }, [{ stdin: '' }]))[0].exitCode);
  }
  expect(exitCodes).toEqual([0, 1]);
});

test('the runner for Windows gives a program its files, and limits wall time', async () => {
  const programFolder = folder({ table: 'r' });
  const run = async (script: string, wallMs: number) => {
    const job = { command: [process.execPath, '-p', script], environment: {}, readable: [], programFolder };
    return (await startWindowsRunner().run({ ...job, limits: { ...limits, wallMs } }, [{ stdin: '' }]))[0];
  };
  expect(await run('fs.readFileSync("table", "utf8")', 60_000)).toMatchObject({ stdout: 'r\n', cpuMs: null });
  expect(await run('void setTimeout(() => {}, 20000)', 200)).toMatchObject({ breach: 'wall' });
});

describe('a level that is chosen once', () => {
  const program = () => file('a.js', 'console.log("r")');
  const levelOf = async (words: string[], env: Record<string, string>) =>
    JSON.parse((await cli([...words, '-p', problemFile(), '--json'], { env })).stdout).isolation;

  test.each([
    () => ({ TILEJUDGE_ISOLATION: 'None' }),
    () => ({ XDG_CONFIG_HOME: folder({ 'tilejudge/config.json': '\ufeff{ "isolation": "none", }\r\n' }) }),
  ])("holds for one's own code, and never for a class: %#", async (choice) => {
    const env = choice();
    expect(await levelOf(['judge', program()], env)).toBe('none');
    expect(await levelOf(['judge', program(), '--isolation', 'auto'], env)).toBe('namespaces');
    expect(await levelOf(['grade', folder({ 'a.js': '' }), '--out', folder()], env)).toBe('namespaces');
  });

  test('is refused if it is no level', async () => {
    const { exitCode, stderr } = await cli(['judge', program()], { env: { TILEJUDGE_ISOLATION: 'off' } });
    expect([exitCode, stderr]).toEqual([2, expect.stringMatching(/TILEJUDGE_ISOLATION.*"off".*"none"/)]);
  });
});
