// `npm start`: judges three samples that need only Node, and fails unless each earns the verdict of its folder.
import { spawnSync } from 'node:child_process';

const SAMPLES = {
  AC: 'submissions/eight/accepted/ida.ts',
  WA: 'submissions/eight/wrong_answer/greedy.js',
  TLE: 'submissions/eight/time_limit_exceeded/no_parity_test.ts',
};
const JUDGE_ERROR = 3;

function judge(...flags) {
  const words = ['judge', ...Object.values(SAMPLES), ...flags];
  console.log(`$ tilejudge ${words.join(' ')}\n`);
  const env = { FORCE_COLOR: process.stdout.isTTY ? '1' : '0', ...process.env };
  const stdio = ['ignore', 'pipe', 'inherit'];
  return spawnSync(process.execPath, ['dist/bundles/cli.cjs', ...words], { env, stdio, encoding: 'utf8' });
}

let result = judge();
if (result.status === JUDGE_ERROR) {
  console.log('\nThese samples are our own, so they can run without isolation.\n');
  result = judge('--isolation', 'none');
}
console.log(result.stdout);
const lines = result.stdout.split('\n');
const earned = ([verdict, path]) => lines.some((line) => line.includes(path) && line.split(' ')[0].includes(verdict));
process.exitCode = Object.entries(SAMPLES).every(earned) ? 0 : 1;
