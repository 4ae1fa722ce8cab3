import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { measured, row, run, SEED, sample, TILEJUDGE, times, WORK, write } from './support.mjs';

async function started([program, ...words], stream, sign) {
  const child = spawn(program, words, { cwd: WORK });
  while (!String(await once(child[stream], 'data')).includes(sign));
  child[stream].resume();
  return child;
}

function classOf(name, size, file, source) {
  for (let student = 0; student < size; student++)
    write(`${name}/s${student}/${file}`, `${source}\n// ${name} ${student}\n`);
  return [join(WORK, name), '--seed', SEED, '--out', join(WORK, `${name}-out`)];
}

export default async function queue() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  probe.close();
  const redis = ['--redis', `redis://127.0.0.1:${port}`];
  const children = [
    await started(
      ['redis-server', '--bind', '127.0.0.1', '--port', String(port), '--save', ''],
      'stdout',
      'Ready to accept',
    ),
  ];
  try {
    for (const _ of [1, 2])
      children.push(await started([...TILEJUDGE, 'worker', ...redis, '--jobs', '1'], 'stderr', 'is ready'));
    const astar = readFileSync(sample('eight/accepted/astar.cpp'), 'utf8');
    const local = run([...TILEJUDGE, 'grade', ...classOf('local', 40, 'a.cpp', astar), '--jobs', '2']).ms;
    const remote = run([...TILEJUDGE, 'grade', ...classOf('remote', 40, 'a.cpp', astar), ...redis]).ms;
    row(
      '40 students: two one-job workers, against two local jobs',
      `${(remote / 1000).toFixed(1)} s, ${times(remote, local)} as long`,
    );
    // These fail at once, so the workers keep up. What counts is the coordinator's own CPU time.
    const { ownCpuMs, peakMb } = measured(['grade', ...classOf('quick', 500, 'a', '#!/bin/sh\nexit'), ...redis]);
    row(
      'the coordinator, from reading a student to writing their page',
      `${Math.round(500_000 / ownCpuMs)} jobs a CPU second, ${peakMb.toFixed(0)} MB`,
    );
  } finally {
    for (const child of children) child.kill();
  }
}
