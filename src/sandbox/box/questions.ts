import { attempt } from './kernel.ts';
import { QUESTION } from './seccomp.ts';

const PTRACE_PEEKDATA = 2;
const PTRACE_POKEDATA = 5;
const PTRACE_GET_SYSCALL_INFO = 0x420e;
/** Offsets in struct ptrace_syscall_info. */
const ARGUMENTS = 32;
const RETURN_DATA = 80;

const info = Buffer.alloc(88);
const word = Buffer.alloc(8);

/** Handles a call that the filter passed to the tracer. If it sends a signal, returns to whom. */
export function answerQuestion(task: number, ownTasks: ReadonlySet<number>): 'own' | 'outside' | undefined {
  // It fails only if the task was killed meanwhile.
  if (attempt('ptrace', PTRACE_GET_SYSCALL_INFO, task, info.length, info) < 0) return undefined;
  const question = info.readUInt32LE(RETURN_DATA);
  if (question === QUESTION.kill) return 'own';
  if (question === QUESTION.signal) {
    const target = info.readInt32LE(ARGUMENTS);
    return target === 0 || ownTasks.has(Math.abs(target)) ? 'own' : 'outside';
  }
  for (let index = 0; index < 4; index++)
    redirectSharedMemory(task, Number(info.readBigInt64LE(ARGUMENTS + index * 8)));
  return undefined;
}

/**
 * Without a mount namespace /dev/shm is everyone's, so it is closed to jobs. Semaphores still work, because their
 * paths are turned into ones in the work folder. This grants nothing: Landlock checks the new path like any other.
 */
function redirectSharedMemory(task: number, address: number): void {
  if (attempt('ptrace', PTRACE_PEEKDATA, task, address, word) < 0 || word.toString('latin1') !== '/dev/shm') return;
  const dots = Buffer.from('././././');
  attempt('ptrace', PTRACE_POKEDATA, task, address, dots.readBigInt64LE());
}
