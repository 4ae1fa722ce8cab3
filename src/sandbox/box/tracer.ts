import { constants } from 'node:os';
import { type Breach, MAX_LIVE_TASKS, MAX_PROCESSES } from '../types.ts';
import { attempt, type Call, errno } from './kernel.ts';
import { answerQuestion } from './questions.ts';
import { Usage } from './usage.ts';

const { SIGKILL, SIGSTOP, SIGTSTP, SIGTTIN, SIGTTOU } = constants.signals;
const STOP_SIGNALS = [SIGSTOP, SIGTSTP, SIGTTIN, SIGTTOU];

const PTRACE_TRACEME = 0;
const PTRACE_CONT = 7;
const PTRACE_SETOPTIONS = 0x4200;
const PTRACE_GETEVENTMSG = 0x4201;
const EVENT = { fork: 1, vfork: 2, clone: 3, exec: 4, vforkDone: 5, exit: 6, seccomp: 7 } as const;
const KILL_WITH_TRACER = 1 << 20;
const OPTIONS = Object.values(EVENT).reduce((options, event) => options | (1 << event), KILL_WITH_TRACER);
const WAIT_ALL = 0x40000000;

/** A child that makes this call stops after exec, before its first instruction. */
export const TRACE_ME: Call = ['ptrace', PTRACE_TRACEME];

const status = new Int32Array(1);
/** struct rusage: user seconds and microseconds, then the system's. */
const rusage = new BigInt64Array(18);
const MAJOR_FAULTS = 9;
const message = new BigInt64Array(1);

export interface Ending {
  readonly exitCode: number | null;
  readonly signal: number | null;
  /** With that of the children that it waited for. */
  readonly cpuMs: number;
  readonly waitedForDisk: boolean;
  readonly wasKilledFromOutside: boolean;
  readonly at: number;
}

/**
 * Follows a program and every process and thread that it starts. They stop only at a fork, an exec, a signal or an
 * exit, so they run at full speed. None can hide, and the kernel kills them all if the box dies.
 */
export class Tracer {
  readonly usage = new Usage();
  breach: Breach | null = null;
  ending: Ending | undefined;
  private readonly main: number;
  private isKilling = false;
  private hasSignalledItself = false;

  constructor(main: number) {
    this.main = main;
  }

  /** Handles one event, or none if the box's timer comes first. Returns false once no task is left. */
  step(): boolean {
    const task = attempt('wait4', -1, status, WAIT_ALL, rusage);
    if (task < 0) return errno() === constants.errno.EINTR;
    const signal = status[0] & 0x7f;
    const detail = (status[0] >> 8) & 0xff;
    if (signal === 0x7f) this.resume(task, detail, status[0] >> 16);
    else this.bury(task, signal, detail);
    return true;
  }

  stop(breach: Breach | null): void {
    if (this.isKilling) return;
    this.isKilling = true;
    this.breach = breach;
    for (const task of this.usage.tasks.keys()) attempt('kill', task, SIGKILL);
  }

  private resume(task: number, signal: number, event: number): void {
    const isNew = !this.usage.tasks.has(task);
    if (isNew) this.admit(task);
    if (event !== 0) this.handle(task, event);
    const isOurs = isNew || event !== 0 || STOP_SIGNALS.includes(signal);
    attempt('ptrace', PTRACE_CONT, task, 0, isOurs ? 0 : signal);
  }

  private admit(task: number): void {
    if (task === this.main) attempt('ptrace', PTRACE_SETOPTIONS, task, 0, OPTIONS);
    this.usage.add(task, task === this.main ? task : undefined);
    if (this.isKilling) attempt('kill', task, SIGKILL);
    if (this.usage.tasks.size > MAX_LIVE_TASKS || this.usage.processCount > MAX_PROCESSES) this.stop('tasks');
  }

  private handle(task: number, event: number): void {
    switch (event) {
      case EVENT.exit:
        this.usage.noteExit(task);
        break;
      case EVENT.seccomp: {
        const target = answerQuestion(task, this.usage.known);
        if (target === 'outside') this.stop('outside-signal');
        if (target === 'own') this.hasSignalledItself = true;
        break;
      }
      case EVENT.vforkDone:
        this.usage.setPhase(task, 'running');
        break;
      case EVENT.exec: {
        // A thread that execs takes its leader's id, and its own is never heard of again.
        const former = otherTask(task);
        if (former !== task) this.usage.remove(former);
        this.usage.setPhase(task, 'running');
        break;
      }
      default:
        // The parent may signal its child before the child has reported.
        this.usage.known.add(otherTask(task));
        if (event === EVENT.vfork) this.usage.setPhase(task, 'lending');
    }
  }

  private bury(task: number, signal: number, exitCode: number): void {
    this.usage.remove(task);
    if (task !== this.main || this.ending) return;
    const cpuMs = Number(rusage[0] + rusage[2]) * 1e3 + Number(rusage[1] + rusage[3]) / 1e3;
    this.ending = {
      exitCode: signal ? null : exitCode,
      signal: signal || null,
      cpuMs,
      waitedForDisk: rusage[MAJOR_FAULTS] > 0,
      wasKilledFromOutside: signal === SIGKILL && !this.isKilling && !this.hasSignalledItself,
      at: performance.now(),
    };
    this.stop(null);
  }
}

function otherTask(task: number): number {
  return attempt('ptrace', PTRACE_GETEVENTMSG, task, 0, message) < 0 ? task : Number(message[0]);
}
