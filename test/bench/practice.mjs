import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { boardsFile, compile, measured, median, ms, row, run, sample, TILEJUDGE, times, write } from './support.mjs';

const COMPARISONS = Number(process.env.COMPARISONS ?? 100);

async function firstVerdictMs() {
  const source = readFileSync(sample('eight/accepted/ida.py'), 'utf8');
  const watcher = spawn(TILEJUDGE[0], [TILEJUDGE[1], 'judge', write('watched/a.py', source), '--watch']);
  watcher.stdout.resume();
  const verdict = async () => {
    while (!String(await once(watcher.stdout, 'data')).includes(' on '));
  };
  while (!String(await once(watcher.stderr, 'data')).includes('Watching'));
  const delays = [];
  for (let save = 1; save <= 5; save++) {
    // The rest of the tests are still running, so each save also cancels a run.
    await new Promise((done) => setTimeout(done, 400));
    const started = performance.now();
    write('watched/a.py', source + '\n'.repeat(save));
    await verdict();
    delays.push(performance.now() - started);
  }
  watcher.kill();
  return median(delays);
}

function alarms(count, solver, baseline) {
  return Array.from({ length: count }, () =>
    run([...TILEJUDGE, 'judge', solver, '--baseline', baseline], { allow: [0, 1] }),
  ).filter(({ stdout }) => stdout.includes('Regressed')).length;
}

export default async function practice() {
  const table = compile(sample('hdu-1043/accepted/backward_search.cpp'));
  const input = readFileSync(boardsFile('half.boards', 362_880, '--unsolvable', '0.5'));
  const own = run([table], { input }).ms;
  const exhaustive = run([...TILEJUDGE, 'stress', table, '-p', 'hdu-1043', '--exhaustive']).ms;
  row('--exhaustive, many boards an input', `${ms(exhaustive)}; the solver alone ${ms(own)}`);

  const astar = compile(sample('eight/accepted/astar.cpp'), '-static');
  const loop =
    run([
      compile(join(import.meta.dirname, 'spawn-loop.c')),
      astar,
      boardsFile('tenth.boards', 3629, '--unsolvable', '0.5'),
    ]).ms * 100;
  if (process.env.SKIP_EXHAUSTIVE === undefined) {
    const whole = run([...TILEJUDGE, 'stress', astar, '--exhaustive']).ms;
    row(
      '--exhaustive, a board a process, against a spawn loop',
      `${(whole / 1000).toFixed(0)} s, ${times(whole, loop)}`,
    );
  }
  const peaks = [100_000, 1_000_000].map((count) =>
    measured([
      'stress',
      compile(sample('uva-652/accepted/ida.cpp')),
      '-p',
      longInputs(),
      '--count',
      String(count),
    ]).peakMb.toFixed(0),
  );
  row('peak memory over 100,000 and 1,000,000 boards', `${peaks.join(' and ')} MB`);
  row('--watch: from saving a Python file to its first verdict', ms(await firstVerdictMs()));

  const baseline = write('baseline.json', run([...TILEJUDGE, 'judge', astar, '--json']).stdout);
  row(`an unchanged solver: alarms in ${COMPARISONS} comparisons`, alarms(COMPARISONS, astar, baseline));
  const twice = readFileSync(sample('eight/accepted/astar.cpp'), 'utf8').replace(
    'int main() {',
    '#include <ctime>\nstruct Twice { ~Twice() { for (clock_t end = 2 * clock(); clock() < end;); } } twice;\nint main() {',
  );
  row('a solver made twice as slow: alarms in 10', alarms(10, compile(write('twice.cpp', twice), '-static'), baseline));
}

/** Long inputs of easy boards, so that a million take seconds. */
function longInputs() {
  const groups = [
    { name: 'all', points: 1, boardsPerTest: 2000, boards: [{ kind: 'random', count: 4000, depth: '1..14' }] },
  ];
  return write(
    'long.json',
    JSON.stringify({
      name: 'long',
      board: { size: '3x3' },
      input: { cases: 'counted' },
      output: { blankLines: true },
      groups,
    }),
  );
}
