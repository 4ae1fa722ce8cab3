/**
 * The box: a small process that runs one job after another for the judge. It gets inputs, and never answers.
 *
 * At the level `namespaces` it is the first process of new PID, mount and network namespaces. It installs a seccomp
 * filter that its children inherit. Between clone and exec each child enters a private root, takes on Landlock rules
 * and resource limits, and drops all capabilities (spawn.ts, confinement.ts). The box traces it and all that it starts
 * (tracer.ts), and checks the limits on every tick of a timer (launcher.ts). When the program ends, whatever is left
 * is killed and the scratch folder is emptied. The box is synchronous throughout, and ends when its input does.
 */
import { readdirSync, readSync, writeSync } from 'node:fs';
import { deserialize } from 'node:v8';
import { messageOf } from '../../errors.ts';
import { type BoxReply, type BoxRequest, type BoxSettings, frame, HEADER_BYTES } from '../protocol.ts';
import type { Execution, Job } from '../types.ts';
import { Confinement } from './confinement.ts';
import { attempt, syscall } from './kernel.ts';
import { landlockAbi, SCOPES_FROM_ABI } from './landlock.ts';
import { Launcher } from './launcher.ts';
import { AT_REMOVEDIR } from './scratch.ts';
import { installFilter } from './seccomp.ts';
import { catchSignals, whileTicking } from './ticks.ts';

const F_SETFD = 2;
const FD_CLOEXEC = 1;
const PR_SET_DUMPABLE = 4;
const PR_SET_CHILD_SUBREAPER = 36;
const PR_SET_NO_NEW_PRIVS = 38;
/** A batch stops after this long, so that the judge can show progress and skip what a failure has settled. */
const BATCH_MS = 50;

const SELF_TEST: Job = {
  command: ['/bin/sh', '-c', ':'],
  environment: {},
  readable: [],
  limits: { cpuMs: 10_000, wallMs: 60_000, memoryKb: 65_536, outputBytes: 4096, diskBytes: 4096 },
};

class Box {
  private readonly settings: BoxSettings;
  private readonly abi: number;
  private current: { key: string; confinement: Confinement; launcher: Launcher } | undefined;

  constructor(settings: BoxSettings) {
    this.settings = settings;
    this.abi = Math.min(landlockAbi(), settings.maxLandlockAbi ?? Number.POSITIVE_INFINITY);
  }

  lockIn(): void {
    const hasNamespaces = this.settings.level === 'namespaces';
    if (!hasNamespaces && this.abi === 0) throw new Error('the kernel has no Landlock, or it is turned off');
    syscall('prctl', PR_SET_DUMPABLE, 0);
    syscall('prctl', PR_SET_CHILD_SUBREAPER, 1);
    syscall('prctl', PR_SET_NO_NEW_PRIVS, 1);
    // Descriptors that the judge's own parent left open must not reach a program.
    for (const name of readdirSync('/proc/self/fd')) attempt('fcntl', Number(name), F_SETFD, FD_CLOEXEC);
    catchSignals();
    installFilter({ signals: this.abi < SCOPES_FROM_ABI, paths: !hasNamespaces });
    const [{ exitCode, stderr }] = this.run({ job: SELF_TEST, inputs: [''] });
    if (exitCode !== 0) throw new Error(`/bin/sh failed inside it: ${stderr}`);
  }

  run({ job, inputs }: BoxRequest): Execution[] {
    const launcher = this.launcherFor(job);
    const deadline = performance.now() + BATCH_MS;
    const executions: Execution[] = [];
    return whileTicking(() => {
      for (const input of inputs) {
        const execution = launcher.run(input);
        executions.push(execution);
        if (execution.exitCode !== 0 || performance.now() > deadline) break;
      }
      return executions;
    });
  }

  dispose(): void {
    this.current?.confinement.dispose();
    this.current = undefined;
  }

  private launcherFor(job: Job): Launcher {
    const key = JSON.stringify(job);
    if (this.current?.key !== key) {
      this.dispose();
      const confinement = new Confinement(this.settings, this.abi, job);
      this.current = { key, confinement, launcher: new Launcher(job, confinement) };
    }
    return this.current.launcher;
  }
}

function readExactly(length: number): Buffer | undefined {
  const bytes = Buffer.allocUnsafe(length);
  for (let filled = 0; filled < length; ) {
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
  for (let sent = 0; sent < bytes.length; ) sent += writeSync(1, bytes, sent);
}

function serve(settings: BoxSettings): void {
  const box = new Box(settings);
  try {
    box.lockIn();
    send({ executions: [] });
    for (let request = receive<BoxRequest>(); request; request = receive()) send({ executions: box.run(request) });
  } catch (error) {
    send({ failure: messageOf(error) });
  } finally {
    box.dispose();
    attempt('unlinkat', 0, settings.home, AT_REMOVEDIR);
  }
}

const settings = receive<BoxSettings>();
if (settings) serve(settings);
