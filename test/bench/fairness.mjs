import { spawn } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { compile, inTurns, ms, row, run, TILEJUDGE, write } from './support.mjs';

const SOLVED = '1 2 3 4 5 6 7 8 x\n';
const burner = (name, cpuMs, megabytes) =>
  compile(
    write(
      `${name}.c`,
      `#include <stdlib.h>\n#include <time.h>\nint main() { volatile char *m = malloc(${megabytes} << 20); for (int i = 0; i < ${megabytes} << 20; i += 4096) m[i] = 1;
       while (clock() < ${cpuMs * 1000}) for (volatile int i = 0; i < 9999; i++); }`,
    ),
  );

const ALONE = `#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
int main(int count, char **words) { struct rusage u; if (!fork()) execv(words[1], words + 1); wait3(0, 0, &u);
  printf("{\\"cpuMs\\":%f,\\"memoryKb\\":%ld}", (u.ru_utime.tv_sec + u.ru_stime.tv_sec) * 1e3 + (u.ru_utime.tv_usec + u.ru_stime.tv_usec) / 1e3, u.ru_maxrss); }`;

function judged(program, count, ...flags) {
  const command = [
    ...TILEJUDGE,
    'judge',
    program,
    '--boards',
    write('solved.boards', SOLVED.repeat(count)),
    '--json',
    ...flags,
  ];
  return JSON.parse(run(command, { allow: [0, 1] }).stdout).submissions[0].tests;
}

export default function fairness() {
  const alone = compile(write('alone.c', ALONE));
  for (const [cpuMs, megabytes] of [
    [0, 0],
    [20, 8],
    [500, 100],
  ]) {
    const program = burner('accuracy', cpuMs, megabytes);
    const sources = [() => JSON.parse(run([alone, program]).stdout), () => judged(program, 1)[0]];
    const [kernelMs, ourMs, kernelKb, ourKb] = inTurns(
      5,
      ['cpuMs', 'memoryKb'].flatMap((key) => sources.map((source) => () => source()[key])),
    );
    row(
      `${cpuMs} ms and ${megabytes} MB: alone, then judged`,
      `${kernelMs.toFixed(2)} ms, ${ourMs.toFixed(2)} ms; ${kernelKb} kB, ${ourKb} kB`,
    );
  }
  const [half, hog] = [burner('half', 25, 0), burner('hog', 120_000, 0)];
  const load = Array.from({ length: availableParallelism() }, () => spawn(hog));
  try {
    const tests = judged(half, 1000, '--time-limit', '0.05');
    const slowest = Math.max(...tests.map((test) => test.wallMs));
    row(
      '1,000 runs at half the limit, every core loaded',
      `${tests.filter((test) => test.verdict === 'TLE').length} TLE, longest wall time ${ms(slowest)}`,
    );
  } finally {
    for (const child of load) child.kill();
  }
}
