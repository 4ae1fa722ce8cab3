import { expect, test } from 'vitest';
import { type GenerateOptions, generateChunks } from '../../src/practice/generate.ts';
import { solveAll } from '../../src/practice/solve.ts';
import { formatTiles } from '../../src/puzzle/board.ts';

async function boards(options: GenerateOptions) {
  const all = [];
  for await (const chunk of generateChunks({ seed: 'test', ...options })) all.push(...chunk);
  return all;
}

test('a seed gives the same boards on every machine', async () => {
  const drawn = [
    ...(await boards({ count: 2 })),
    ...(await boards({ depth: 20 })),
    ...(await boards({ size: '4x4', unsolvable: 1 })),
  ];
  expect(drawn.map((board) => formatTiles(board.tiles))).toMatchInlineSnapshot(`
    [
      "7 6 5 3 x 8 2 4 1",
      "2 6 1 5 4 x 3 7 8",
      "4 1 2 5 3 7 8 6 x",
      "8 7 3 6 5 13 4 11 12 x 1 14 10 15 2 9",
    ]
  `);
});

test.each([
  [{ size: '2x3' }, 360],
  [{ size: '2x3', unsolvable: 1 }, 360],
  [{ size: '3x3', depth: 9 }, 152],
])('%j is uniform', async (options, kinds) => {
  const counts = new Map();
  for (const { tiles } of await boards({ ...options, count: kinds * 100 }))
    counts.set(String(tiles), (counts.get(String(tiles)) ?? 0) + 1);
  const chiSquare = [...counts.values()].reduce((sum, count) => sum + (count - 100) ** 2 / 100, 0);
  expect(counts.size).toBe(kinds);
  expect(chiSquare).toBeLessThan(kinds + 4 * Math.sqrt(2 * kinds));
});

test('depths and the unsolvable share are exact, for any goal', async () => {
  const goal = '1 2 3 8 0 4 7 6 5';
  const lengths = (await solveAll(await boards({ goal, count: 200, depth: '12..14', unsolvable: 0.25 }), { goal })).map(
    ({ length }) => length,
  );
  expect(lengths.filter((length) => length === null)).toHaveLength(50);
  expect(new Set(lengths)).toEqual(new Set([12, 13, 14, null]));
});

test('a depth that no board has is refused', async () => {
  await expect(boards({ depth: 32 })).rejects.toThrow('at most 31');
});
