import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { boardsFile, measured, row, run, TILEJUDGE, WORK, write } from './support.mjs';

const { values } = parseArgs({
  options: { boards: { type: 'string', multiple: true, default: [] } },
  allowPositionals: true,
});

const seconds = (ms) => `${(ms / 1000).toFixed(2)} s`;

function everyEightPuzzle() {
  const boards = [];
  const extend = (tiles, inversions) => {
    if (tiles.length === 9 && inversions % 2 === 0) boards.push(tiles.join(' '));
    for (let tile = 0; tile < 9; tile++) {
      if (!tiles.includes(tile))
        extend([...tiles, tile], inversions + (tile && tiles.filter((earlier) => earlier > tile).length));
    }
  };
  extend([], 0);
  return write('all.boards', boards.join('\n'));
}

export default function solver() {
  /** Checks the lengths against the .lengths file beside the boards, if there is one. */
  function solve(path, flags, cache = process.env.TILEJUDGE_CACHE) {
    const env = { ...process.env, TILEJUDGE_CACHE: cache };
    const { ms, stdout } = run([...TILEJUDGE, 'solve', '--boards', path, ...flags], { env });
    const lengths = stdout
      .split('\n')
      .slice(0, -1)
      .map((moves) => moves.length);
    const known = path.replace(/(\.boards)?$/, '.lengths');
    if (existsSync(known) && readFileSync(known, 'utf8').trim().split(/\s+/).join() !== lengths.join())
      throw new Error(`Wrong lengths for ${path}`);
    return `${seconds(ms)}, ${lengths.reduce((sum, length) => sum + length, 0)} moves${existsSync(known) ? ', as published' : ''}`;
  }
  const emptyCache = () => join(WORK, `empty-${readdirSync(WORK).length}`);

  row('all 181,440 3x3 boards', solve(everyEightPuzzle(), []));
  row(
    '100 random 4x4 boards, empty cache',
    solve(boardsFile('hundred.boards', 100, '--size', '4x4'), [], emptyCache()),
  );
  const build = (size) => {
    const { ms, peakMb } = measured(['tables', 'build', '--size', size]);
    row(`building the ${size} tables`, `${seconds(ms)}, ${peakMb.toFixed(0)} MB`);
  };
  build('4x4');
  row(
    '1,000 random 4x4 boards, tables on disk, one thread',
    solve(boardsFile('thousand.boards', 1000, '--size', '4x4'), ['--jobs', '1']),
  );
  row('10,000 of them, all cores', solve(boardsFile('large.boards', 10_000, '--size', '4x4'), []));
  build('5x5');
  for (const path of values.boards) {
    const name = path.replace(/.*\//, '');
    row(`${name}, tables on disk, one thread`, solve(path, ['--jobs', '1']));
    if (readFileSync(path, 'utf8').split('\n').length > 50) row(`${name}, empty cache`, solve(path, [], emptyCache()));
  }
}
