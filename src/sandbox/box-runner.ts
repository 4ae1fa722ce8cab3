import { mkdtempSync, readFileSync, realpathSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { deserialize } from 'node:v8';
import { execa } from 'execa';
import { JudgeError } from '../core/errors.ts';
import { bundlePath, runnableTemporaryFolder } from '../platform/paths.ts';
import { ABILITIES } from './levels.ts';
import { type BoxReply, type BoxRequest, type BoxSettings, frame, HEADER_BYTES } from './protocol.ts';
import { secrets } from './system-paths.ts';
import type { Execution, Runner } from './types.ts';

const CAP_SYS_ADMIN = 1n << 21n;

/** Starts a box (see box/main.ts and plain/main.ts), and resolves once it has run a command under its restrictions. */
export async function startBox(settings: Omit<BoxSettings, 'home' | 'secrets'>): Promise<Runner> {
  const home = realpathSync(mkdtempSync(join(runnableTemporaryFolder(), 'tilejudge-box-')));
  const [file, ...words] = boxCommand(settings.level);
  // Its own session keeps Ctrl-C from it. It cleans up and ends when its input closes, even if we are killed.
  const box = execa(file, words, {
    // Node itself may need the second.
    env: { PATH: `${process.env.PATH}:/usr/bin:/bin`, LD_LIBRARY_PATH: process.env.LD_LIBRARY_PATH },
    extendEnv: false,
    cwd: '/',
    detached: true,
    reject: false,
    buffer: { stdout: false },
  });
  const ended = box.then(async ({ stderr, shortMessage }) => {
    await rm(home, { recursive: true, force: true }).catch(() => undefined);
    return stderr?.trim() || shortMessage || 'it was closed';
  });
  const replies = readReplies(box.stdout);

  async function ask(message: BoxSettings | BoxRequest): Promise<Execution[]> {
    box.stdin.write(frame(message));
    const { value: reply } = await replies.next().catch(() => ({ value: undefined }));
    if (!reply) throw new JudgeError(`the box stopped: ${await ended}`);
    if ('failure' in reply) throw new JudgeError(reply.failure);
    return reply.executions;
  }
  async function close(): Promise<void> {
    box.stdin.end();
    // Nobody may be left to read a last reply.
    while (!(await replies.next().catch(() => ({ done: true }))).done);
    await ended;
  }

  await ask({ ...settings, home, secrets: secrets() }).catch(async (error: unknown) => {
    await close();
    throw error;
  });
  return { run: (job, invocations) => ask({ job, invocations }), close };
}

function boxCommand(level: BoxSettings['level']): string[] {
  const { confines, hasNamespaces } = ABILITIES[level];
  if (!confines) return [process.execPath, bundlePath('plain-box.cjs')];
  const node = [process.execPath, bundlePath('box.cjs')];
  if (!hasNamespaces) return node;
  const capabilities = /CapEff:\s*(\w+)/.exec(readFileSync('/proc/self/status', 'utf8'))?.[1];
  const user = BigInt(`0x${capabilities ?? 0}`) & CAP_SYS_ADMIN ? [] : ['--map-root-user'];
  return ['unshare', ...user, '--pid', '--mount-proc', '--net', '--ipc', '--uts', '--fork', '--kill-child', ...node];
}

async function* readReplies(stream: AsyncIterable<Buffer>): AsyncGenerator<BoxReply, undefined> {
  let chunks: Buffer[] = [];
  let received = 0;
  let expected = Number.POSITIVE_INFINITY;
  // The box never sends a reply before it is asked, so a chunk cannot span two.
  for await (const chunk of stream) {
    chunks.push(chunk);
    received += chunk.length;
    if (received >= HEADER_BYTES && expected === Number.POSITIVE_INFINITY) {
      expected = HEADER_BYTES + Buffer.concat(chunks, HEADER_BYTES).readUInt32LE();
    }
    if (received < expected) continue;
    const body = Buffer.concat(chunks).subarray(HEADER_BYTES);
    chunks = [];
    received = 0;
    expected = Number.POSITIVE_INFINITY;
    yield deserialize(body);
  }
  return undefined;
}
