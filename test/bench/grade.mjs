import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { measured, row, run, SEED, sample, TILEJUDGE, times, WORK, write } from './support.mjs';

const read = (name) => readFileSync(sample(`eight/accepted/${name}`), 'utf8');
const BITS = `#include <bits/stdc++.h>\n${read('astar.cpp').replace(/#include.*/g, '')}`;
const JAVASCRIPT = run(['npx', 'esbuild', '--format=cjs', sample('eight/accepted/ida.ts')]).stdout;
/** In each ten: six in C++, two in Python, one in Java and one in JavaScript. */
const MIX = [
  ...Array(4).fill(['a.cpp', BITS]),
  ...Array(2).fill(['a.cpp', read('astar.cpp')]),
  ...Array(2).fill(['a.py', read('ida.py')]),
  ['BackwardSearch.java', read('BackwardSearch.java')],
  ['a.cjs', JAVASCRIPT],
];

const SHELL_LOOP = `for student in "$0"/*; do cd "$student"
  if [ -f a.cpp ]; then g++ -O2 a.cpp -o "$2/a"; program="$2/a"
  elif [ -f a.py ]; then program="$3 a.py"
  elif [ -f a.cjs ]; then program="node a.cjs"
  else javac -d "$2" *.java; program="java -cp $2 BackwardSearch"; fi
  for input in "$1"/*.in; do $program < "$input" > /dev/null; done
done`;

/** No two students share a source, so no build or result is reused. */
export function writeClass(name, size) {
  for (let student = 0; student < size; student++) {
    const [file, source] = MIX[(student * 3) % MIX.length];
    write(`${name}/s${student}/${file}`, `${source}\n${file.endsWith('.py') ? '#' : '//'} ${name} ${student}\n`);
  }
  return join(WORK, name);
}

/** The cores' time so far, in all and idle. */
function coreTicks() {
  const ticks = readFileSync('/proc/stat', 'utf8').split('\n')[0].split(/ +/).slice(1, 9).map(Number);
  return [ticks.reduce((sum, tick) => sum + tick), ticks[3] + ticks[4]];
}

export default function grade() {
  const sizes = (process.env.CLASS_SIZES ?? '30,300').split(',').map(Number);
  const tests = join(WORK, 'class-tests');
  run([...TILEJUDGE, 'export', 'eight', '--format', 'plain', '--seed', SEED, '--out', tests]);
  for (const size of sizes) {
    const path = writeClass(`class-${size}`, size);
    const words = ['grade', path, '--seed', SEED, '--out', `${path}-out`];
    const before = coreTicks();
    const { ms, peakMb } = measured(words);
    const [all, idle] = coreTicks().map((ticks, index) => ticks - before[index]);
    const busy = `${availableParallelism()} cores ${Math.round(100 - (100 * idle) / all)}% busy`;
    row(
      `${size} students`,
      `${(ms / 1000).toFixed(1)} s, ${(ms / size).toFixed(0)} ms each, ${busy}, ${peakMb.toFixed(0)} MB`,
    );
    row(`${size} students, unchanged rerun`, `${(measured(words).ms / 1000).toFixed(2)} s`);
    if (size !== sizes[0]) continue;
    const python = run(['python3', '-c', 'import sys; print(sys.executable)']).stdout.trim();
    const loop = run(['bash', '-c', SHELL_LOOP, path, tests, WORK, python]).ms;
    row(`${size} students, a shell loop`, `${(loop / 1000).toFixed(1)} s, ${times(loop, ms)} as long`);
  }
}
