// A box's side of its talk with the judge, over standard input and output.

import { readSync, writeSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { deserialize } from 'node:v8';
import { messageOf } from '../core/errors.ts';
import type { Invocation } from '../core/invocation.ts';
import { type BoxReply, type BoxRequest, type BoxSettings, frame, HEADER_BYTES } from './protocol.ts';
import type { Execution, Job } from './types.ts';

/** A batch stops after this long, so that the judge can show progress and skip what a failure has settled. */
const BATCH_MS = 50;

const SELF_TEST: Job = {
  command: ['/bin/sh', '-c', ':'],
  environment: {},
  readable: [],
  limits: { cpuMs: 10_000, wallMs: 60_000, memoryKb: 65_536, outputBytes: 4096, diskBytes: 65_536 },
};

/** Runs one job, for one invocation after another. */
export interface Launcher {
  run(invocation: Invocation): Promise<Execution>;
  dispose(): Promise<void>;
}

export type Launchers = (job: Job) => Promise<Launcher>;

/** Answers the judge until it closes our input. `setUp` is called once, with its first message. */
export async function serve(setUp: (settings: BoxSettings) => Promise<Launchers>): Promise<void> {
  const settings = receive<BoxSettings>();
  if (!settings) return;
  let current: { key: string; launcher: Launcher } | undefined;
  const dispose = async (): Promise<void> => {
    const launcher = current?.launcher;
    current = undefined;
    await launcher?.dispose();
  };
  try {
    const launcherFor = await setUp(settings);
    const run = async ({ job, invocations }: BoxRequest): Promise<Execution[]> => {
      const key = JSON.stringify(job);
      if (current?.key !== key) {
        await dispose();
        current = { key, launcher: await launcherFor(job) };
      }
      return runBatch(current.launcher, invocations);
    };
    const [{ exitCode, stderr }] = await run({ job: SELF_TEST, invocations: [{ stdin: '' }] });
    if (exitCode !== 0) throw new Error(`/bin/sh failed inside it: ${stderr}`);
    send({ executions: [] });
    for (let request = receive<BoxRequest>(); request; request = receive()) send({ executions: await run(request) });
  } catch (error) {
    send({ failure: messageOf(error) });
  } finally {
    await dispose();
    await rm(settings.home, { recursive: true, force: true }).catch(() => undefined);
  }
}

async function runBatch(launcher: Launcher, invocations: readonly Invocation[]): Promise<Execution[]> {
  const deadline = performance.now() + BATCH_MS;
  const executions: Execution[] = [];
  for (const invocation of invocations) {
    const execution = await launcher.run(invocation);
    executions.push(execution);
    if (execution.exitCode !== 0 || performance.now() > deadline) break;
  }
  return executions;
}

function readExactly(length: number): Buffer | undefined {
  const bytes = Buffer.allocUnsafe(length);
  for (let filled = 0; filled < length;) {
    const count = readSync(0, bytes, filled, length - filled, null);
    if (count === 0) return undefined;
    filled += count;
  }
  return bytes;
}

function receive<T>(): T | undefined {
  const header = readExactly(HEADER_BYTES);
  const body = header && readExactly(header.readUInt32LE());
  return body && deserialize(body);
}

function send(reply: BoxReply): void {
  const bytes = frame(reply);
  for (let sent = 0; sent < bytes.length;) sent += writeSync(1, bytes, sent);
}
