import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { type AddressInfo, connect, createServer } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { createServer as createTlsServer } from 'node:tls';
import { execa } from 'execa';
import { Redis } from 'ioredis';
import { onTestFinished } from 'vitest';
import { cli, file, folder, until } from './helpers.ts';

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await new Promise((listening) => server.once('listening', listening));
  const { port } = server.address() as AddressInfo;
  await new Promise((closed) => server.close(closed));
  return port;
}

function collect(stream: NodeJS.ReadableStream | null) {
  const log = { text: '' };
  stream?.on('data', (chunk) => {
    log.text += chunk;
  });
  return log;
}

/** A real server that keeps nothing on disk, for the length of one test. */
export async function startRedis(password = '') {
  const port = await freePort();
  let server: ReturnType<typeof execa>;
  const start = async () => {
    server = execa(
      'redis-server',
      ['--bind', '127.0.0.1', '--port', String(port), '--save', '', '--requirepass', password],
      { cwd: folder(), reject: false },
    );
    const log = collect(server.stdout);
    await until(() => log.text.includes('Ready to accept'));
  };
  const stop = async () => {
    server.kill('SIGKILL');
    await server;
  };
  await start();
  const client = new Redis({ host: '127.0.0.1', port, password }).on('error', () => undefined);
  onTestFinished(async () => {
    client.disconnect();
    await stop();
  });
  return { url: `redis://127.0.0.1:${port}`, client, start, stop };
}

/** Leaving out the compilers makes a worker start sooner. */
const LACKING = Object.fromEntries(
  ['c', 'cpp', 'java', 'python', 'rust', 'go'].map((id) => [id, { tool: { names: ['no-such-tool'] } }]),
);

/** A worker with a cache of its own, as on another machine. */
export async function startWorker(url: string, name: string, languages = {}, env = {}) {
  const own = {
    TILEJUDGE_CACHE: folder(),
    TILEJUDGE_LANGUAGES: file('l.json', JSON.stringify({ ...LACKING, ...languages })),
    ...env,
  };
  const worker = cli(['worker', '--redis', url, '--jobs', '1', '--name', name], { env: own });
  onTestFinished(() => void worker.kill('SIGKILL'));
  const log = collect(worker.stderr);
  await until(() => log.text.includes('is ready'));
  return { kill: (signal: NodeJS.Signals) => worker.kill(signal), log };
}

export function startGrade(words: string[], env = {}) {
  const run = cli(['grade', ...words], { env });
  onTestFinished(() => void run.kill('SIGKILL'));
  return { ended: run, log: collect(run.stderr) };
}

/** TLS on loopback in front of `url`. It records the name that each connection asked for, or false. */
export async function startTlsFront(url: string) {
  const cwd = folder();
  const request = 'req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -days 1 -subj /CN=test';
  await execa('openssl', [...request.split(' '), '-addext', 'subjectAltName=DNS:localhost,IP:127.0.0.1'], { cwd });
  const [key, cert] = ['key.pem', 'cert.pem'].map((name) => readFileSync(join(cwd, name)));
  const names: unknown[] = [];
  const server = createTlsServer({ key, cert }, (socket) => {
    names.push(socket.servername);
    pipeline(socket, connect(Number(new URL(url).port), '127.0.0.1'), socket, () => undefined);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  return { port: (server.address() as AddressInfo).port, names, trust: { NODE_EXTRA_CA_CERTS: join(cwd, 'cert.pem') } };
}
