// Best-first search on the number of misplaced tiles. It finds a path, but seldom a shortest one.
const start = require('node:fs').readFileSync(0, 'utf8').replace(/\s/g, '');
const GOAL = '12345678x';
const STEPS = { u: -3, d: 3, l: -1, r: 1 };

function solve() {
  const paths = new Map([[start, '']]);
  const byMisplaced = Array.from({ length: 10 }, () => []);
  for (let board = start; board; board = byMisplaced.find((boards) => boards.length > 0)?.pop()) {
    if (board === GOAL) return paths.get(board);
    const blank = board.indexOf('x');
    for (const [letter, step] of Object.entries(STEPS)) {
      const next = blank + step;
      if (next < 0 || next > 8 || (Math.abs(step) === 1 && Math.floor(next / 3) !== Math.floor(blank / 3))) continue;
      const tiles = [...board].with(blank, board[next]).with(next, 'x');
      if (paths.has(tiles.join(''))) continue;
      paths.set(tiles.join(''), paths.get(board) + letter);
      byMisplaced[tiles.filter((tile, cell) => tile !== GOAL[cell]).length].push(tiles.join(''));
    }
  }
}

const tiles = [...start.replace('x', '')];
const inversions = tiles.flatMap((tile, place) => tiles.slice(place).filter((later) => later < tile));
console.log(inversions.length % 2 === 1 ? 'unsolvable' : solve());
