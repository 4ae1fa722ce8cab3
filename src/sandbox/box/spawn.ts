/**
 * Starts a child that makes a list of system calls and then execs, like posix_spawn with any calls we like.
 *
 * JavaScript cannot run between clone and exec. So each call becomes a ucontext that runs libc's `syscall`, linked to
 * the next, and the child starts in `setcontext`. It shares our memory until it execs, errno included, which is how
 * we learn that a call failed.
 */
import { constants } from 'node:os';
import {
  addressOf,
  attempt,
  type Call,
  cString,
  errno,
  functionAddress,
  kernelError,
  libc,
  longs,
  type Word,
  wordsOf,
} from './kernel.ts';

const CLONE_VM = 0x100;
const CLONE_VFORK = 0x4000;
const MAX_CALLS = 24;
/** Room for a ucontext_t on either architecture. */
const CONTEXT_BYTES = 8192;
const STACK_BYTES = 8192;
/** Offsets in a ucontext_t. */
const LINK = 8;
const STACK_BASE = 16;
const STACK_SIZE = 32;

const getcontext: (context: number) => number = libc.func('int getcontext(long)');
const makecontext: (...words: Word[]) => void = libc.func('makecontext', 'void', new Array(10).fill('long'));
const clone: (start: number, stack: number, flags: number, argument: number) => number = libc.func(
  'int clone(long, long, int, long)',
);
const SYSCALL = functionAddress('syscall');
const SETCONTEXT = functionAddress('setcontext');

const memory = Buffer.alloc(MAX_CALLS * (CONTEXT_BYTES + STACK_BYTES) + STACK_BYTES);
const memoryStart = addressOf(memory);
const contexts = Array.from({ length: MAX_CALLS }, (_, index) => {
  const offset = index * (CONTEXT_BYTES + STACK_BYTES);
  const context = memoryStart + offset;
  getcontext(context);
  memory.writeBigUInt64LE(BigInt(context + CONTEXT_BYTES + STACK_BYTES), offset + LINK);
  memory.writeBigUInt64LE(BigInt(context + CONTEXT_BYTES), offset + STACK_BASE);
  memory.writeBigUInt64LE(BigInt(STACK_BYTES), offset + STACK_SIZE);
  return context;
});

/** A null-terminated array of C strings, with the strings behind it in the same buffer. */
export function stringArray(texts: readonly string[]): Buffer {
  const strings = texts.map(cString);
  const array = Buffer.concat([Buffer.from(longs(...texts.map(() => 0), 0).buffer), ...strings]);
  let next = addressOf(array) + (texts.length + 1) * 8;
  strings.forEach((string, index) => {
    array.writeBigUInt64LE(BigInt(next), index * 8);
    next += string.length;
  });
  return array;
}

const held: ArrayBufferView[] = [];

/** `calls` must end in execve. Returns the child's pid, or throws if any call failed. */
export function spawn(calls: readonly Call[], description: string): number {
  held.length = 0;
  [...calls, ['exit_group', 127] as const].forEach((call, index) => {
    makecontext(contexts[index], SYSCALL, 7, ...wordsOf(call, held));
  });
  errno(0);
  const flags = CLONE_VM | CLONE_VFORK | constants.signals.SIGCHLD;
  const pid = clone(SETCONTEXT, memoryStart + memory.length, flags, contexts[0]);
  const code = errno();
  if (code === 0) return pid;
  if (pid > 0) attempt('kill', pid, constants.signals.SIGKILL);
  throw kernelError(`cannot start ${description}`, code);
}
