import { constants as files } from 'node:fs';
import { constants } from 'node:os';
import { addressOf, longs, PASS, syscall } from './kernel.ts';
import { AUDIT_ARCH, LAST_KNOWN_SYSCALL, numberOf, type SyscallName } from './syscalls.ts';

const { EACCES, ENOSYS, EOPNOTSUPP, EPERM } = constants.errno;
const { SIGKILL } = constants.signals;

const ALLOW = 0x7fff0000;
const fail = (code: number): number => 0x50000 | code;
const askTracer = (question: number): number => 0x7ff00000 | question;

/** What a call that stops for the tracer is about. */
export const QUESTION = { signal: 1, paths: 2, kill: 3 } as const;

/** Gives `action` to the named calls: always, or when the low half of one argument meets a condition. */
interface Rule {
  readonly calls: readonly SyscallName[];
  readonly action: number;
  readonly when?: Condition;
}
type Condition = { readonly argument: number; readonly mask?: number } & ({ is: number } | { isNot: number });

const NEW_NAMESPACES = 0x7e020000;
const CLONE_UNTRACED = 0x800000;
const CLONE_PARENT = 0x8000;
const SOCK_DGRAM = 2;
const SOCK_RAW = 3;
const F_SETOWN = 8;
const F_SETOWN_EX = 15;
const F_SETLEASE = 1024;
const FIOSETOWN = 0x8901;
const SIOCSPGRP = 0x8902;
const FS_IOC_SETFLAGS = 0x40086602;
const FS_IOC_FSSETXATTR = 0x401c5820;
const O_ACCMODE = 3;
const PR_SET_SECCOMP = 22;

function refuseEach(call: SyscallName, argument: number, values: number[], mask?: number): Rule[] {
  return values.map((is) => ({ calls: [call], action: fail(EPERM), when: { argument, mask, is } }));
}

function onOpen(mask: number, is: number, action: number): Rule[] {
  return [
    { calls: ['open'], action, when: { argument: 1, mask, is } },
    { calls: ['openat'], action, when: { argument: 2, mask, is } },
  ];
}

// Calls are refused with an error and never a kill, so that a newer libc can fall back.
const RULES: readonly Rule[] = [
  // The network and local sockets. A datagram pair could still send to any socket by its path.
  { calls: ['socket', 'connect', 'bind'], action: fail(EACCES) },
  ...refuseEach('socketpair', 1, [SOCK_DGRAM, SOCK_RAW], 0xf),
  // Leaving the box, or the tracer's sight.
  {
    calls: ['clone'],
    action: fail(EPERM),
    when: { argument: 0, mask: NEW_NAMESPACES | CLONE_UNTRACED | CLONE_PARENT, isNot: 0 },
  },
  {
    calls: [
      'unshare',
      'setns',
      'chroot',
      'pivot_root',
      'mount',
      'umount2',
      'mount_setattr',
      'open_tree',
      'move_mount',
      'fsopen',
      'fspick',
      'name_to_handle_at',
      'open_by_handle_at',
      'seccomp',
    ],
    action: fail(EPERM),
  },
  ...refuseEach('prctl', 0, [PR_SET_SECCOMP]),
  // Touching other processes.
  {
    calls: [
      'ptrace',
      'process_vm_readv',
      'process_vm_writev',
      'process_madvise',
      'kcmp',
      'pidfd_getfd',
      'setpriority',
      'ioprio_set',
      'migrate_pages',
      'move_pages',
    ],
    action: fail(EPERM),
  },
  {
    calls: ['prlimit64', 'sched_setaffinity', 'sched_setscheduler', 'sched_setparam', 'sched_setattr'],
    action: fail(EPERM),
    when: { argument: 0, isNot: 0 },
  },
  ...refuseEach('fcntl', 1, [F_SETOWN, F_SETOWN_EX, F_SETLEASE]),
  ...refuseEach('ioctl', 1, [FIOSETOWN, SIOCSPGRP, FS_IOC_SETFLAGS, FS_IOC_FSSETXATTR]),
  // State that would outlive a test, memory that is not resident, and calls whose arguments a filter cannot see.
  {
    calls: [
      'shmget',
      'shmat',
      'shmctl',
      'msgget',
      'msgsnd',
      'msgrcv',
      'msgctl',
      'semget',
      'semop',
      'semtimedop',
      'semctl',
      'mq_open',
      'mq_unlink',
      'keyctl',
      'add_key',
      'request_key',
      'memfd_create',
      'memfd_secret',
      'clone3',
      'openat2',
      'io_uring_setup',
      'pidfd_send_signal',
      'bpf',
      'perf_event_open',
      'userfaultfd',
      'syslog',
      'inotify_add_watch',
      'fanotify_init',
    ],
    action: fail(ENOSYS),
  },
  // Changes to files that Landlock does not cover. Linkers insist on the first kind, so those succeed and do nothing.
  {
    calls: [
      'chmod',
      'fchmod',
      'fchmodat',
      'chown',
      'fchown',
      'lchown',
      'fchownat',
      'utime',
      'utimes',
      'futimesat',
      'utimensat',
    ],
    action: fail(0),
  },
  {
    calls: [
      'setxattr',
      'lsetxattr',
      'fsetxattr',
      'removexattr',
      'lremovexattr',
      'fremovexattr',
      'truncate',
      'fallocate',
    ],
    action: fail(EOPNOTSUPP),
  },
  ...onOpen(O_ACCMODE | files.O_TRUNC, files.O_RDONLY | files.O_TRUNC, fail(EACCES)),
  ...onOpen(O_ACCMODE, O_ACCMODE, fail(EACCES)),
];

const SIGNAL_RULES: readonly Rule[] = [
  { calls: ['kill', 'tkill', 'tgkill', 'rt_sigqueueinfo', 'rt_tgsigqueueinfo'], action: askTracer(QUESTION.signal) },
];

/** Where Landlock keeps signals inside, the tracer needs to hear only of SIGKILL, to tell it from the kernel's. */
const KILL_RULES: readonly Rule[] = [
  { calls: ['kill', 'tkill', 'rt_sigqueueinfo'], action: askTracer(QUESTION.kill), when: { argument: 1, is: SIGKILL } },
  { calls: ['tgkill', 'rt_tgsigqueueinfo'], action: askTracer(QUESTION.kill), when: { argument: 2, is: SIGKILL } },
];

/** The calls that POSIX semaphores and shared memory make in /dev/shm. */
const PATH_RULES: readonly Rule[] = [
  { calls: ['link', 'linkat', 'unlink', 'unlinkat'], action: askTracer(QUESTION.paths) },
  ...onOpen(O_ACCMODE, files.O_RDWR, askTracer(QUESTION.paths)),
];

/** Classic BPF: [opcode, instructions to skip if true, if false, constant]. */
type Instruction = readonly [number, number, number, number];
const load = (offset: number): Instruction => [0x20, 0, 0, offset];
const and = (mask: number): Instruction => [0x54, 0, 0, mask];
const give = (action: number): Instruction => [0x06, 0, 0, action];
const ifEqual = (value: number, body: Instruction[]): Instruction[] => [[0x15, 0, body.length, value], ...body];
const unlessEqual = (value: number, body: Instruction[]): Instruction[] => [[0x15, body.length, 0, value], ...body];
const ifAbove = (value: number, body: Instruction[]): Instruction[] => [[0x25, 0, body.length, value], ...body];

/** Offsets in struct seccomp_data. */
const NUMBER = 0;
const ARCH = 4;
const argumentAt = (index: number): number => 16 + index * 8;

function compileRule({ action, when }: Rule): Instruction[] {
  if (!when) return [give(action)];
  const test = 'is' in when ? ifEqual(when.is, [give(action)]) : unlessEqual(when.isNot, [give(action)]);
  return [load(argumentAt(when.argument)), and(when.mask ?? 0xffffffff), ...test];
}

function compile(rules: readonly Rule[]): Instruction[] {
  const allowWithPass = [
    load(argumentAt(5)),
    ...ifEqual(PASS % 2 ** 32, [load(argumentAt(5) + 4), ...ifEqual(Math.floor(PASS / 2 ** 32), [give(ALLOW)])]),
  ];
  // Arguments are read only for the calls named, so the kernel can allow all others without running the filter.
  const perCall = [...new Set(rules.flatMap((rule) => rule.calls))].flatMap((call) => {
    const number = numberOf(call);
    const checks = rules.filter((rule) => rule.calls.includes(call)).flatMap(compileRule);
    return number === null ? [] : ifEqual(number, [...allowWithPass, ...checks, give(ALLOW)]);
  });
  return [
    load(ARCH),
    ...unlessEqual(AUDIT_ARCH, [give(fail(ENOSYS))]),
    load(NUMBER),
    ...ifAbove(LAST_KNOWN_SYSCALL, [give(fail(ENOSYS))]),
    ...perCall,
    give(ALLOW),
  ];
}

/** Filters this thread and every child that it starts. `ask` says which questions go to the tracer. */
export function installFilter(ask: { signals: boolean; paths: boolean }): void {
  const SECCOMP_MODE_FILTER = 2;
  const program = compile([...RULES, ...(ask.signals ? SIGNAL_RULES : KILL_RULES), ...(ask.paths ? PATH_RULES : [])]);
  const code = Uint32Array.from(
    program.flatMap(([opcode, yes, no, value]) => [opcode | (yes << 16) | (no << 24), value]),
  );
  syscall('prctl', PR_SET_SECCOMP, SECCOMP_MODE_FILTER, longs(program.length, addressOf(code)), code);
}
