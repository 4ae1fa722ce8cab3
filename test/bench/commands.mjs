import { join } from 'node:path';
import { boardsFile, compile, ms, row, run, sample, TILEJUDGE, WORK, write } from './support.mjs';

let runs = 0;
const fresh = () => join(WORK, `fresh-${runs++}`);

/** With an empty cache, again, and then on ten times the input. */
function report(what, commandFor, scales = [1, 1, 10]) {
  const env = { ...process.env, TILEJUDGE_CACHE: fresh() };
  const commands = scales.map(commandFor);
  row(what, commands.map((command) => ms(run(command, { env, allow: [0, 1] }).ms)).join(', '));
}

export default function commands() {
  const command = (what, wordsFor, scales) => report(what, (scale) => [...TILEJUDGE, ...wordsFor(scale)], scales);
  const library = (what, code) => {
    const script = (scale) => `import * as t from '${join(TILEJUDGE[1], '../index.mjs')}'; const n = ${scale}; ${code}`;
    report(`library: ${what}`, (scale) => [process.execPath, write(`call-${scale}.mjs`, script(scale))]);
  };
  const astar = compile(sample('eight/accepted/astar.cpp'));
  const boards = (count, ...flags) => boardsFile(`${count}${flags.join('')}.boards`, count, ...flags);
  const answers = (count) => write(`${count}.out`, run([...TILEJUDGE, 'solve', '--boards', boards(count)]).stdout);
  console.log('  (cold, warm, ten times the input)');
  command('generate, 20,000 boards', (n) => ['generate', '--count', `${20_000 * n}`]);
  command('generate --size 4x4 --depth 40, 20 boards', (n) => [
    'generate',
    '--size',
    '4x4',
    '--depth',
    '40',
    '--count',
    `${20 * n}`,
  ]);
  command('solve, 10,000 3x3 boards', (n) => ['solve', '--boards', boards(10_000 * n)]);
  command('solve --algorithm astar, 100 boards', (n) => ['solve', '--algorithm', 'astar', '--boards', boards(100 * n)]);
  command('solve --algorithm bfs, 1,000 boards', (n) => ['solve', '--algorithm', 'bfs', '--boards', boards(1000 * n)]);
  command('check, 10,000 boards', (n) => ['check', '-p', 'hdu-1043', boards(10_000 * n), answers(10_000 * n)]);
  command('judge --html --junit, 200 tests', (n) => [
    'judge',
    astar,
    '--boards',
    boards(200 * n),
    '--html',
    fresh(),
    '--junit',
    fresh(),
  ]);
  command('stress, 300 boards', (n) => ['stress', astar, '--count', `${300 * n}`]);
  for (const problem of ['eight', 'fifteen', 'hdu-3567', 'uva-10181']) {
    command(
      `export ${problem} --format plain`,
      () => ['export', problem, '--format', 'plain', '--out', fresh()],
      [1, 1],
    );
  }
  for (const words of [['problems'], ['tables', 'list'], ['doctor'], ['verify', 'uva-652']])
    command(words.join(' '), () => words, [1, 1]);
  command('init', () => ['init', fresh()], [1, 1]);
  library('generate and solve, 10,000 boards in one call', 'await t.solve(await t.generate({ count: 10000 * n }));');
  library('solve, 200 calls', 'for (const b of await t.generate({ count: 200 * n })) await t.solve(b);');
  library('check, 200 calls', "for (const b of await t.generate({ count: 200 * n })) await t.check(b.join(' '), 'r');");
  library('judge, 200 tests', `await t.judge('${astar}', { boards: await t.generate({ count: 200 * n }) });`);
}
