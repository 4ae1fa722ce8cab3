import { readFileSync } from 'node:fs';
import { inTurns, ms, row, run, sample, TILEJUDGE, times, write } from './support.mjs';

const read = (name) => readFileSync(sample(`eight/accepted/${name}`), 'utf8');
const SOURCES = {
  'a.c': '#include <stdio.h>\nint main(void) { puts("r"); }',
  'plain.cpp': read('astar.cpp'),
  'bits.cpp': `#include <bits/stdc++.h>\n${read('astar.cpp').replace(/#include.*/g, '')}`,
  'BackwardSearch.java': read('BackwardSearch.java'),
  'a.py': read('ida.py'),
  'a.js': 'console.log("r")',
  'a.ts': read('ida.ts'),
  'a.rs': 'fn main() { println!("r"); }',
  'a.go': 'package main\nimport "fmt"\nfunc main() { fmt.Println("r") }',
};

let edits = 0;

export default function languages() {
  for (const [name, source] of Object.entries(SOURCES)) {
    const edit = () => write(name, source + '\n'.repeat(++edits));
    const judge = (path) => run([...TILEJUDGE, 'judge', path, '--board', '1 2 3 4 5 6 7 x 8']).ms;
    const first = judge(edit());
    const [edited, repeated] = inTurns(3, [() => judge(edit()), () => judge(write(name, source + '\n'.repeat(edits)))]);
    row(`${name}, one test: first ever, edited, unchanged`, [first, edited, repeated].map(ms).join(', '));
    if (name !== 'bits.cpp') continue;
    const [plain] = inTurns(3, [() => run(['g++', '-O2', edit(), '-o', write('plain.bin', '')]).ms]);
    row(
      'bits.cpp: the build (edited less unchanged), against g++ -O2',
      `${times(edited - repeated, plain)} of ${ms(plain)}`,
    );
  }
}
