import { chmodSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Queue } from 'bullmq';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { QUEUE } from '../../src/queue/connection.ts';
import { announce } from '../../src/queue/presence.ts';
import { speedWarnings } from '../../src/results/worker-speeds.ts';
import { gradesIn, RIGHT, scoresIn, slowClass, WRONG } from '../support/classes.ts';
import { cli, file, folder, lacks, problemFile, until } from '../support/helpers.ts';
import { startGrade, startRedis, startWorker } from '../support/redis.ts';

const problem = problemFile();
const wordsFor = (path: string, out: string, url: string) => [path, '--out', out, '-p', problem, '--redis', url];
const judgedSoFar = (out: string) => (existsSync(join(out, 'results')) ? readdirSync(join(out, 'results')).length : 0);
const resultsIn = (out: string) => JSON.parse(readFileSync(join(out, 'report.json'), 'utf8')).submissions;

describe.skipIf(lacks('redis-server'))('grading through Redis', () => {
  test("two classes on one queue get a local run's grades, and leave no code or password behind", async () => {
    const { url, client } = await startRedis('hunter2');
    const withPassword = url.replace('//', '//:hunter2@');
    const workers = await Promise.all([
      startWorker(withPassword, 'one'),
      startWorker(url.replace('//', '//default@'), 'two', {}, { TILEJUDGE_REDIS_PASSWORD: 'hunter2' }),
    ]);
    const classes = [
      slowClass(8).path,
      folder({ 'a.js': RIGHT, 'b.js': WRONG, 'c.js': ')(', 'd/x.js': RIGHT, 'd/x_old.js': WRONG }),
    ];
    const outs = classes.map(() => folder());
    const runs = await Promise.all(
      classes.map((path, index) => startGrade(wordsFor(path, outs[index], withPassword)).ended),
    );
    for (const [index, path] of classes.entries()) {
      const local = folder();
      await cli(['grade', path, '--out', local, '-p', problem]);
      expect([runs[index].exitCode, gradesIn(outs[index])]).toEqual([0, gradesIn(local)]);
    }
    expect(new Set(resultsIn(outs[0]).map(({ worker }) => worker.name))).toEqual(new Set(['one', 'two']));
    expect(resultsIn(outs[1]).map(({ toolchain }) => toolchain)).toEqual(Array(4).fill(`Node.js ${process.version}`));
    expect((await client.keys('*')).filter((key) => /[0-9a-f]{32}/.test(key))).toEqual([]);
    expect(JSON.stringify([runs.map(({ stdout, stderr }) => stdout + stderr), workers])).not.toContain('hunter2');
    expect((await execa('grep', ['-r', 'hunter2', ...outs], { reject: false })).exitCode).toBe(1);
  });

  test('a worker joins late, and another is killed mid-job', async () => {
    const [{ url, client }, { path, scores }, out] = [await startRedis(), slowClass(6, 0.8), folder()];
    const { ended, log } = startGrade(wordsFor(path, out, url));
    await until(() => log.text.includes('No worker is connected'));
    const doomed = await startWorker(url, 'doomed');
    await until(async () => judgedSoFar(out) > 0 && (await client.llen(`bull:${QUEUE}:active`)) > 0);
    doomed.kill('SIGKILL');
    await startWorker(url, 'late');
    expect([(await ended).exitCode, scoresIn(out)]).toEqual([0, scores]);
  });

  test('Redis is restarted and forgets everything, and then grade is killed and run again', async () => {
    const [redis, { path, scores }, out] = [await startRedis(), slowClass(18, 0.5), folder()];
    await Promise.all(['one', 'two'].map((name) => startWorker(redis.url, name)));
    const first = startGrade(wordsFor(path, out, redis.url)).ended;
    await until(() => judgedSoFar(out) >= 2);
    await redis.stop();
    await redis.start();
    // One of them may still be being written.
    await until(() => judgedSoFar(out) >= 11);
    first.kill('SIGKILL');
    await first;
    const { stdout } = await startGrade(wordsFor(path, out, redis.url)).ended;
    expect([stdout, scoresIn(out)]).toEqual([expect.stringMatching(/18 students, \d judged/), scores]);
  });

  test('a language is left to a worker that has it; with none, or if the job keeps failing, it is JE', async () => {
    const [{ url }, out] = [await startRedis(), folder()];
    await Promise.all([startWorker(url, 'lacking', { javascript: { run: ['false'] } }), startWorker(url, 'able')]);
    const path = folder({ 'a.js': RIGHT, 'b.js': WRONG, 'c.c': 'int main() {}', d: '#!/no/such/interpreter\n' });
    expect((await startGrade([...wordsFor(path, out, url), '--wait', '4']).ended).exitCode).toBe(3);
    expect(resultsIn(out).map(({ score, worker, message }) => [score, worker?.name ?? message])).toEqual([
      [100, 'able'],
      [0, 'able'],
      [null, expect.stringContaining('No worker can judge C')],
      [null, expect.stringContaining('failed 4 times')],
    ]);
  });

  test('a worker that falls sick leaves its jobs to the others', async () => {
    const [{ url }, path, out] = [await startRedis(), folder({ 'a.js': RIGHT, 'b.js': WRONG }), folder()];
    const tool = file('tool', '#!/bin/sh\n');
    chmodSync(tool, 0o755);
    const sick = await startWorker(url, 'sick', {
      javascript: { tool: { names: [tool] }, build: [{ command: ['{tool}'] }] },
    });
    writeFileSync(tool, '#!/bin/sh\nexit 1\n');
    const { ended } = startGrade(wordsFor(path, out, url));
    await until(() => sick.log.text.includes('left to other workers'));
    await startWorker(url, 'well');
    expect([(await ended).exitCode, scoresIn(out)]).toEqual([0, { a: '100', b: '0' }]);
  });

  test('results that are kept keep their isolation level', async () => {
    const [{ url }, path, out] = [await startRedis(), folder({ 'a.js': RIGHT }), folder()];
    await cli(['grade', path, '--out', out, '-p', problem, '--isolation', 'landlock']);
    expect((await startGrade(wordsFor(path, out, url)).ended).stdout).toContain(
      '0 judged in this run, isolation landlock',
    );
  });

  test('a worker refuses a job whose paths lead outside', async () => {
    const { url, client } = await startRedis();
    const { log } = await startWorker(url, 'one');
    const job = {
      replyTo: '0'.repeat(32),
      language: { id: 'executable' },
      files: [{ path: '../x', base64: '' }],
      entry: 'x',
      sources: [],
      includes: [],
      used: [],
      main: '',
      startFolder: '.',
      imports: [],
      values: {},
      libraries: [],
      problem: {},
      tests: [],
    };
    await new Queue(QUEUE, { connection: client }).on('error', () => undefined).add('judge', job);
    expect(await until(() => /Job .*/.exec(log.text)?.[0])).toContain('at files[0].path');
  });

  test('no worker, another version, a wrong password and an unreachable server each give a clear message', async () => {
    const redis = await startRedis('right');
    const attempt = (url: string) =>
      startGrade([...wordsFor(folder({ 'a.js': RIGHT }), folder(), url), '--wait', '1']).ended;
    const url = redis.url.replace('//', '//:right@');
    await announce(redis.client, { id: 'x', name: 'old', version: '0.0.1', jobs: 1, toolchains: {} });
    expect(await attempt(url)).toMatchObject({
      exitCode: 3,
      stderr: expect.stringMatching(/old runs tilejudge 0\.0\.1.*\n.*No worker is connected/),
    });
    expect(await redis.client.keys(`bull:${QUEUE}:${'?'.repeat(32)}`)).toEqual([]);
    expect(await attempt(url.replace('right', 'guess'))).toMatchObject({
      exitCode: 3,
      stderr: expect.stringMatching(/^(?!.*guess).*WRONGPASS/),
    });
    await redis.stop();
    expect(await attempt(url)).toMatchObject({
      exitCode: 3,
      stderr: expect.stringMatching(/^(?!.*right).*Cannot use Redis.*ECONNREFUSED/),
    });
    expect(await attempt('right@nowhere')).toMatchObject({
      exitCode: 2,
      stderr: expect.not.stringContaining('right@'),
    });
  });
});

test('workers of unlike speed are reported, with those who may have lost by it', () => {
  const result = (name: string, speedMs: number, verdict: string) => ({
    name,
    worker: { name: `w${speedMs}`, speedMs },
    tests: [{ verdict }],
  });
  expect(speedWarnings([result('a', 20, 'TLE'), result('b', 25, 'TLE')])).toEqual([]);
  expect(speedWarnings([result('a', 20, 'TLE'), result('b', 50, 'TLE')])).toEqual([
    expect.stringMatching(/w50 is 2.5 times as slow as w20.*: b\.$/),
  ]);
});
