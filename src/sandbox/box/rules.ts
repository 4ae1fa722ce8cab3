// What the box's filter passes to the tracer, and what depends on the kernel's features.
import { constants as files } from 'node:fs';
import { constants } from 'node:os';
import { AF_INET, AF_INET6 } from './kernel.ts';
import type { KernelFeatures } from './kernel-features.ts';
import { callsIn, O_ACCMODE, onOpen, READING_CALLS, WRITING_CALLS } from './path-calls.ts';
import { REFUSALS } from './refusals.ts';
import { RLIMIT } from './resources.ts';
import { askTracer, fail, type Rule } from './seccomp.ts';

const { EACCES, EAFNOSUPPORT } = constants.errno;
const { SIGKILL } = constants.signals;

/** What a call that stops for the tracer is about. */
export const QUESTION = {
  signal: 1,
  kill: 2,
  writing: 3,
  reading: 4,
  address: 5,
  tcpSocket: 6,
  sharedMapping: 7,
  hugeMapping: 8,
} as const;

const MAP_SHARED = 1;
const MAP_ANONYMOUS = 0x20;
const AT_EMPTY_PATH = 0x1000;
/** The bits of a length's low half that make it 1 GB or more. */
const GIGABYTES = 0xc0000000;

const SIGNAL_RULES: readonly Rule[] = [
  { calls: ['kill', 'tkill', 'tgkill', 'rt_sigqueueinfo', 'rt_tgsigqueueinfo'], action: askTracer(QUESTION.signal) },
];

/** Where Landlock keeps signals inside, the tracer needs to hear only of SIGKILL, to tell it from the kernel's. */
const KILL_RULES: readonly Rule[] = [
  {
    calls: ['kill', 'tkill', 'rt_sigqueueinfo'],
    action: askTracer(QUESTION.kill),
    when: [{ argument: 1, is: SIGKILL }],
  },
  { calls: ['tgkill', 'rt_tgsigqueueinfo'], action: askTracer(QUESTION.kill), when: [{ argument: 2, is: SIGKILL }] },
];

/** The box puts a program's files back only after a run that made one of these calls. */
const WRITING_RULES: readonly Rule[] = [
  { calls: callsIn(WRITING_CALLS), action: askTracer(QUESTION.writing) },
  ...onOpen(O_ACCMODE | files.O_CREAT, { isNot: 0 }, askTracer(QUESTION.writing)),
  { calls: ['bind'], action: askTracer(QUESTION.address) },
  {
    calls: ['mmap'],
    action: askTracer(QUESTION.sharedMapping),
    when: [{ argument: 3, mask: MAP_SHARED | MAP_ANONYMOUS, is: MAP_SHARED }],
  },
];

/** The kernel refuses a request for more memory than the machine has, which no measurement would show. */
const MEMORY_RULES: readonly Rule[] = [
  { calls: ['mmap'], action: askTracer(QUESTION.hugeMapping), when: [{ argument: 1, isHighHalf: true, isNot: 0 }] },
  { calls: ['mmap'], action: askTracer(QUESTION.hugeMapping), when: [{ argument: 1, mask: GIGABYTES, isNot: 0 }] },
];

/** A second filter, which shows the tracer every path. Its question is the one heard, so it repeats those on writing. */
export const PATH_RULES: readonly Rule[] = [
  ...WRITING_RULES,
  { calls: callsIn(READING_CALLS), action: askTracer(QUESTION.reading) },
  { calls: ['newfstatat'], action: askTracer(QUESTION.reading), when: [{ argument: 3, mask: AT_EMPTY_PATH, is: 0 }] },
  { calls: ['statx'], action: askTracer(QUESTION.reading), when: [{ argument: 2, mask: AT_EMPTY_PATH, is: 0 }] },
  { calls: ['connect'], action: askTracer(QUESTION.address) },
];

const NO_SOCKET_RULES: readonly Rule[] = [{ calls: ['connect', 'listen'], action: fail(EACCES) }];

const NO_LOOPBACK_RULES: readonly Rule[] = [
  { calls: ['socket'], action: fail(EAFNOSUPPORT), when: [{ argument: 0, is: AF_INET6 }] },
  { calls: ['socket'], action: askTracer(QUESTION.tcpSocket), when: [{ argument: 0, is: AF_INET }] },
];

/** Under a hard limit of the judge's own, a request for more stack succeeds and does nothing. It is seldom needed. */
const LIMITED_STACK_RULES: readonly Rule[] = [
  { calls: ['setrlimit'], action: fail(0), when: [{ argument: 0, is: RLIMIT.stack }] },
  {
    calls: ['prlimit64'],
    action: fail(0),
    when: [
      { argument: 1, is: RLIMIT.stack },
      { argument: 2, isNot: 0 },
    ],
  },
];

export function rulesFor(features: KernelFeatures): Rule[] {
  return [
    ...REFUSALS,
    ...(features.scopesSignals ? KILL_RULES : SIGNAL_RULES),
    ...(features.hasOwnSockets ? [] : NO_SOCKET_RULES),
    ...(features.hasOwnLoopback ? [] : NO_LOOPBACK_RULES),
    ...(features.hasUnlimitedStack ? [] : LIMITED_STACK_RULES),
    ...WRITING_RULES,
    ...MEMORY_RULES,
  ];
}
