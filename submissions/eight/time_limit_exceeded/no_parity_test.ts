// IDA* with no parity test. On an unsolvable board it deepens for ever.
import { readFileSync } from 'node:fs';

const STEPS: [letter: string, down: number, right: number][] = [
  ['u', -1, 0],
  ['d', 1, 0],
  ['l', 0, -1],
  ['r', 0, 1],
];
const tiles = readFileSync(0, 'utf8')
  .trim()
  .split(' ')
  .map((word) => Number(word) || 0);

function distanceHome(tile: number, cell: number): number {
  if (tile === 0) return 0;
  return Math.abs(Math.floor(cell / 3) - Math.floor((tile - 1) / 3)) + Math.abs((cell % 3) - ((tile - 1) % 3));
}

function search(blank: number, previous: number, distance: number, movesLeft: number): string | undefined {
  if (distance === 0) return '';
  for (const [letter, down, right] of STEPS) {
    const cell = blank + 3 * down + right;
    if (cell < 0 || cell > 8 || (blank % 3) + right !== cell % 3 || cell === previous) continue;
    const tile = tiles[cell];
    const after = distance + distanceHome(tile, blank) - distanceHome(tile, cell);
    if (after >= movesLeft) continue;
    tiles[blank] = tile;
    const rest = search(cell, blank, after, movesLeft - 1);
    tiles[cell] = tile;
    if (rest !== undefined) return letter + rest;
  }
  return undefined;
}

function solve(): string {
  const blank = tiles.indexOf(0);
  const distance = tiles.reduce((sum, tile, cell) => sum + distanceHome(tile, cell), 0);
  for (let bound = distance; ; bound += 2) {
    const path = search(blank, -1, distance, bound);
    if (path !== undefined) return path;
  }
}

console.log(solve());
