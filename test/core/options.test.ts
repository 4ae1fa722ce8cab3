import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { nameFlag } from '../../src/cli/flags.ts';
import { OPTIONS } from '../../src/core/options.ts';
import { solve } from '../../src/index.ts';
import { cli, POJ_SAMPLE, ROOT } from '../support/helpers.ts';

test('no layer below the command line names a flag', () => {
  const flags = new Set(
    Object.values(OPTIONS).flatMap((options) => Object.keys(options).map((name) => nameFlag(name))),
  );
  // The table of languages holds compilers' flags.
  const paths = readdirSync(join(ROOT, 'src'), { recursive: true, encoding: 'utf8' }).filter(
    (path) => path.endsWith('.ts') && !/^(cli|submission\/table)\//.test(path),
  );
  const found = paths.flatMap((path) => {
    const words = readFileSync(join(ROOT, 'src', path), 'utf8').match(/(?<!mkdir |[\w-])--?[a-z][a-z-]*/g) ?? [];
    return words.filter((word) => flags.has(word) || word === '--json').map((word) => `${path}: ${word}`);
  });
  expect(paths.length).toBeGreaterThan(100);
  expect(found).toEqual([]);
});

test('an error names an option as its reader would give it', async () => {
  const board = '15 14 13 12 11 10 9 8 7 6 5 4 3 1 2 x';
  expect((await cli(['solve', board, '--algorithm', 'bfs'])).stderr).toContain('Use --algorithm ida.');
  await expect(solve(board, { algorithm: 'bfs' })).rejects.toThrow('Use options.algorithm = "ida".');
  expect((await cli(['solve', POJ_SAMPLE, '--max-nodes', '0'])).stderr).toContain('--max-nodes cannot be "0"');
  await expect(solve(POJ_SAMPLE, { maxNodes: 0 })).rejects.toThrow('options.maxNodes cannot be "0"');
});
