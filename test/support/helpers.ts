import { mkdirSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { execa, type Options } from 'execa';
import * as fc from 'fast-check';
import which from 'which';

export const ROOT = resolve(import.meta.dirname, '../..');
export const CLI = join(ROOT, 'dist/bundles/cli.cjs');
export const GOAL = '1 2 3 4 5 6 7 8 x';
export const ONE_MOVE = '1 2 3 4 5 6 7 x 8';
export const POJ_SAMPLE = '2 3 4 1 5 x 7 6 8';
export const POJ_ANSWER = 'ullddrurdllurdruldr';
export const UNSOLVABLE = '2 1 3 4 5 6 7 8 x';

export function cli(words: string[], options: Options = {}) {
  return execa(process.execPath, [CLI, ...words], {
    cwd: ROOT,
    reject: false,
    input: '',
    ...options,
    encoding: 'utf8',
  });
}

export function sample(path: string) {
  return join(ROOT, 'submissions', path);
}

/** A new folder with these files in it. */
export function folder(files: Record<string, string | Uint8Array> = {}) {
  const root = mkdtempSync(join(process.env.TEST_ROOT as string, 'case-'));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return root;
}

export function file(name: string, content: string | Uint8Array) {
  return join(folder({ [name]: content }), name);
}

export function problemFile(changes: object = {}) {
  const groups = [{ name: 'all', points: 100, boards: [{ kind: 'fixed', boards: [ONE_MOVE] }] }];
  return file('problem.json', JSON.stringify({ name: 'own', board: { size: '3x3' }, groups, ...changes }));
}

/** Whether a test that needs these programs may be skipped. In CI none is. */
export function lacks(...programs: string[]) {
  return !process.env.CI && programs.some((program) => !which.sync(program, { nothrow: true }));
}

export async function until<T>(probe: () => T | Promise<T>, seconds = 60) {
  for (let tries = 0; tries < seconds * 50; tries++) {
    const value = await probe();
    if (value) return value;
    await new Promise((done) => setTimeout(done, 20));
  }
  throw new Error(`Gave up waiting for ${probe}`);
}

/** The ids of the living processes that have given themselves this name. */
export function processesNamed(name: string) {
  return readdirSync('/proc').filter((pid) => {
    try {
      return /^\d+$/.test(pid) && new RegExp(`\\(${name}\\) [^Z]`).test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
    } catch {
      return false;
    }
  });
}

export function anyBoard(rows: number, columns: number) {
  const cells = rows * columns;
  return fc.shuffledSubarray([...Array(cells).keys()], { minLength: cells }).map((tiles) => ({ rows, columns, tiles }));
}

/** A replay that shares no code with the product. Undefined if a move is not legal. */
export function independentReplay(tiles: readonly number[], columns: number, moves: string) {
  const grid = Array.from({ length: tiles.length / columns }, (_, y) => tiles.slice(y * columns, (y + 1) * columns));
  let y = grid.findIndex((row) => row.includes(0));
  let x = grid[y].indexOf(0);
  for (const move of moves) {
    const step = { u: [-1, 0], d: [1, 0], l: [0, -1], r: [0, 1] }[move];
    const tile = step && grid[y + step[0]]?.[x + step[1]];
    if (!step || tile === undefined) return undefined;
    grid[y][x] = tile;
    y += step[0];
    x += step[1];
    grid[y][x] = 0;
  }
  return grid.flat();
}
