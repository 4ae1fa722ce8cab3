import { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import { describe, expect, test } from 'vitest';
import { QUEUE } from '../../src/queue/connection.ts';
import { RIGHT, scoresIn, slowClass } from '../support/classes.ts';
import { folder, lacks, problemFile, until } from '../support/helpers.ts';
import { startGrade, startRedis, startTlsFront, startWorker } from '../support/redis.ts';

const problem = problemFile();
const wordsFor = (path: string, out: string, url: string) => [path, '--out', out, '-p', problem, '--redis', url];

describe.skipIf(lacks('redis-server', 'openssl'))('rediss://', () => {
  test.each([
    ['localhost', 'localhost'],
    ['127.0.0.1', false],
  ])('every connection to %s sends the name %s', async (host, name) => {
    const { port, names, trust } = await startTlsFront((await startRedis()).url);
    const [url, out] = [`rediss://${host}:${port}`, folder()];
    await startWorker(url, 'one', {}, trust);
    const { exitCode } = await startGrade(wordsFor(folder({ 'a.js': RIGHT }), out, url), trust).ended;
    expect([exitCode, scoresIn(out), new Set(names)]).toEqual([0, { a: '100' }, new Set([name])]);
  });

  test('a certificate that is not trusted is refused', async () => {
    const { port } = await startTlsFront((await startRedis()).url);
    const { ended } = startGrade(wordsFor(folder({ 'a.js': RIGHT }), folder(), `rediss://localhost:${port}`));
    expect(await ended).toMatchObject({ exitCode: 3, stderr: expect.stringMatching(/Cannot use Redis.*certificate/) });
  });
});

describe.skipIf(lacks('redis-server'))('a Redis that is out of memory', () => {
  const limit = (client: Redis, bytes: number) => client.config('SET', 'maxmemory', bytes);
  const full = (url: string) =>
    `Redis at ${url} is out of memory. Raise its maxmemory setting, or delete other data from it.`;
  const stopped = (url: string) => ({
    exitCode: 3,
    stderr: `tilejudge: JE: ${full(url)} Then the same command goes on from here.`,
  });
  const jobsIn = (client: Redis) => client.keys(`bull:${QUEUE}:${'?'.repeat(32)}`);

  test('from the start stops grade, and a worker waits for room', async () => {
    const [{ url, client }, path, out] = [await startRedis(), folder({ 'a.js': RIGHT }), folder()];
    await limit(client, 1);
    const { log } = await startWorker(url, 'one');
    expect(await startGrade(wordsFor(path, out, url)).ended).toMatchObject(stopped(url));
    await until(() => log.text.includes(full(url)));
    await limit(client, 0);
    expect([(await startGrade(wordsFor(path, out, url)).ended).exitCode, scoresIn(out)]).toEqual([0, { a: '100' }]);
    expect(log.text.split('\n').slice(1, 3)).toEqual([
      `${full(url)} This worker waits until there is room.`,
      'Redis has room again.',
    ]);
  });

  test('in mid-run costs nobody a grade, and keeps no job', async () => {
    const [{ url, client }, { path, scores }, out] = [await startRedis(), slowClass(6, 0.8), folder()];
    const { log } = await startWorker(url, 'one');
    const { ended } = startGrade(wordsFor(path, out, url));
    await until(() => log.text.includes('Job '));
    await limit(client, 1);
    expect(await ended).toMatchObject(stopped(url));
    await until(() => log.text.includes(full(url)));
    // Only the job that the worker holds may be left.
    expect((await jobsIn(client)).length).toBeLessThanOrEqual(1);
    await limit(client, 0);
    expect([(await startGrade(wordsFor(path, out, url)).ended).exitCode, scoresIn(out)]).toEqual([0, scores]);
    expect(log.text).not.toMatch(/OOM|EXECABORT|user_script/);
  });

  test('for one large job alone stops grade too', async () => {
    const { url, client } = await startRedis();
    await limit(client, Number(/used_memory:(\d+)/.exec(await client.info('memory'))?.[1]) + 400_000);
    const path = folder({ 'a.js': `${RIGHT}\n${'// padding\n'.repeat(60_000)}` });
    expect(await startGrade(wordsFor(path, folder(), url)).ended).toMatchObject(stopped(url));
    expect(await jobsIn(client)).toEqual([]);
  });

  test('is not asked for a job again and again', async () => {
    const { url, client } = await startRedis();
    await new Queue(QUEUE, { connection: client }).on('error', () => undefined).add('judge', {});
    await limit(client, 1);
    await startWorker(url, 'one');
    const count = async (command: string) =>
      Number(new RegExp(`cmdstat_${command}:calls=(\\d+)`).exec(await client.info('commandstats'))?.[1] ?? 0);
    // Each heartbeat is one transaction.
    await until(async () => (await count('multi')) >= 3);
    expect((await count('eval')) + (await count('evalsha'))).toBeLessThan(20);
  });
});
