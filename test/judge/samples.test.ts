import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { judge } from '../../src/workflows/judge.ts';
import { lacks, sample } from '../support/helpers.ts';

const VERDICTS = {
  accepted: 'AC',
  wrong_answer: 'WA',
  time_limit_exceeded: 'TLE',
  memory_limit_exceeded: 'MLE',
  output_limit_exceeded: 'OLE',
  run_time_error: 'RE',
  compile_error: 'CE',
};

const samples = ['eight', 'poj-1077', 'hdu-1043'].flatMap((problem) =>
  readdirSync(sample(problem)).flatMap((kind) =>
    readdirSync(sample(join(problem, kind))).map((name) => [problem, kind, name]),
  ),
);

test.skipIf(lacks('g++', 'javac', 'python3')).each(samples)('%s/%s/%s', async (problem, kind, name) => {
  const { submissions } = await judge(sample(join(problem, kind, name)), { problem, seed: '1', failFast: true });
  expect(submissions[0].verdict).toBe(VERDICTS[kind]);
});
