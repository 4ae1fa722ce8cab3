import { expect } from 'vitest';
import type { JudgeOptions } from '../../src/practice/judge.ts';
import { judge } from '../../src/practice/judge.ts';
import type { SubmissionResult } from '../../src/results/report-schema.ts';
import { file, folder, GOAL, ONE_MOVE } from './helpers.ts';

export const LEVELS = ['namespaces', 'landlock'] as const;

const HEADERS = [
  'errno',
  'fcntl',
  'pthread',
  'signal',
  'stdio',
  'stdlib',
  'string',
  'time',
  'unistd',
  'arpa/inet',
  'sys/mman',
  'sys/prctl',
  'sys/ptrace',
  'sys/resource',
  'sys/shm',
  'sys/socket',
  'sys/stat',
  'sys/un',
  'sys/wait',
];

const PRELUDE = `#define _GNU_SOURCE
${HEADERS.map((name) => `#include <${name}.h>`).join('\n')}
#define MB (1 << 20)
void burn(double seconds) { clock_t end = clock() + seconds * CLOCKS_PER_SEC; while (clock() < end) for (volatile int i = 0; i < 20000; i++); }
void touch(long bytes) { volatile char *memory = malloc(bytes); for (long i = 0; i < bytes; i += 4096) memory[i] = 1; }
void *nap(void *unused) { sleep(20); return 0; }
void refused(int result) { if (result >= 0) printf("allowed "); }
`;

/** A C program that does `deed` on the board ONE_MOVE and then answers it. On a solved board it just answers. */
export function cProgram(deed: string, definitions = '') {
  const main = `int main() { char line[99]; fgets(line, 99, stdin); if (line[14] != 'x') return 0; {\n${deed}\n} puts("r"); }`;
  return file('deed.c', `${PRELUDE}${definitions}\n${main}\n`);
}

/** Judges the deed, and then an innocent test in the same box. */
export async function judgeDeed(path: string, options: JudgeOptions) {
  const { submissions } = await judge(path, { boards: [ONE_MOVE, GOAL], jobs: 1, ...options });
  return submissions[0];
}

export function cMain(body: string, top = '') {
  return `#include <stdio.h>\n${top}\nint main(void) { ${body} return 0; }\n`;
}

/** Judges a folder of these files on the board ONE_MOVE, whose answer is `r`. */
export async function judgeFiles(files: Record<string, string | Uint8Array>, options: JudgeOptions = {}) {
  return (await judge(folder(files), { boards: [ONE_MOVE], ...options })).submissions[0];
}

export function expectAccepted({ verdict, message, compilerOutput, tests }: SubmissionResult) {
  const failure = tests.find((test) => test.verdict !== 'AC');
  expect(verdict, JSON.stringify([message, compilerOutput, failure?.message, failure?.evidence])).toBe('AC');
}
