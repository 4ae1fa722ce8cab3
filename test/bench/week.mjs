// What a large class costs beside its judging: comparing its sources, and writing every output after a decision.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { measured, row, sample, WORK, write } from './support.mjs';

const LINES = readFileSync(sample('eight/accepted/ida.ts'), 'utf8')
  .split('\n')
  .filter((line) => !/^\s*(\/?\*|import)/.test(line));
const LINES_EACH = 300;
const BOARDS = [{ kind: 'fixed', boards: ['1 2 3 4 5 6 7 x 8'] }];

/** Real lines in a random order, so that students share much, as in a class. It need not compile to be compared. */
function source() {
  return Array.from({ length: LINES_EACH }, () => LINES[Math.floor(Math.random() * LINES.length)]).join('\n');
}

export default function week() {
  const groups = [{ name: 'all', points: 100, boards: BOARDS }];
  const problem = write('week.json', JSON.stringify({ name: 'week', board: { size: '3x3' }, groups }));
  for (const size of [100, 1000]) {
    for (let student = 1; student <= size; student++) write(`week-${size}/s_${student}_${student}_a.ts`, source());
    const out = join(WORK, `week-${size}-out`);
    measured(['grade', join(WORK, `week-${size}`), '-p', problem, '--out', out]);
    const figures = ({ ms, peakMb }) => `${(ms / 1000).toFixed(1)} s, ${peakMb.toFixed(0)} MB`;
    row(`${size} students, unchanged rerun, which compares them`, figures(measured(['grade', '--out', out])));
    row(`${size} students, adjust`, figures(measured(['adjust', out, '1', '--add', '1'])));
  }
}
