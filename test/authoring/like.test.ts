import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { cli, file, folder, lacks, sample } from '../support/helpers.ts';

/** Breadth-first search to a depth of 12. It gives the blank's moves and the tiles that they slide. */
const search = (goal: string) => `
def search(start):
    paths, layer = {tuple(start): []}, [tuple(start)]
    for _ in range(13):
        if (${goal}) in paths: return paths[(${goal})]
        for board in layer[:]:
            layer.pop(0)
            at = board.index(0)
            for word, to in (("up", at - 3), ("down", at + 3), ("left", at - 1 if at % 3 else -1), ("right", at + 1 if at % 3 < 2 else -1)):
                if 0 <= to < 9:
                    tiles = list(board); tiles[at], tiles[to] = tiles[to], 0
                    if tuple(tiles) not in paths:
                        paths[tuple(tiles)] = paths[board] + [(word, board[to])]; layer.append(tuple(tiles))
    raise SystemExit(1)
`;

async function initLike(model: string) {
  const out = join(folder(), 'hw');
  const run = await cli(['init', out, '--like', model]);
  return { ...run, out, problem: run.exitCode === 0 && JSON.parse(readFileSync(join(out, 'problem.json'), 'utf8')) };
}

describe.skipIf(lacks('python3'))('init --like', () => {
  test.each([
    [
      'arguments and a file',
      `import sys\n${search('0, 1, 2, 3, 4, 5, 6, 7, 8')}path = search([int(t) for t in sys.argv[1].split(",")])\nopen("answer.txt", "w").write(f"Found it: {[w for w, _ in path]}")`,
      {
        board: { goal: 'blank-first' },
        call: { args: ['{commas}'] },
        output: { from: 'answer.txt', notation: ['words'], unsolvable: null },
      },
    ],
    [
      'a function with a goal of its own',
      `GOAL = (7, 8, 1, 6, 0, 2, 5, 4, 3)\n${search('GOAL')}def solve(rows): return [tile for _, tile in search(sum(rows, []))]`,
      { board: { goal: '7 8 1 6 x 2 5 4 3' }, call: { function: 'solve({rows})' }, output: { notation: ['tiles'] } },
    ],
  ])('finds %s, and writes a problem that verifies', async (_, source, expected) => {
    const { problem, out, stderr } = await initLike(file('model.py', source));
    expect(problem, stderr).toMatchObject({ ...expected, rules: { shortest: true } });
    expect((await cli(['verify', out])).exitCode).toBe(0);
  });

  test('sees that paths are not shortest ones, and that letters move the tile', async () => {
    const { problem } = await initLike(sample('poj-1077/wrong_answer/moves_the_tile.py'));
    expect(problem).toMatchObject({
      output: { letters: 'durl', unsolvable: 'unsolvable' },
      rules: { shortest: false },
    });
  });

  test('knows a bundled assignment', async () => {
    const { problem, stdout } = await initLike(sample('penn/accepted'));
    expect([problem.groups.length, stdout]).toEqual([7, expect.stringContaining('the bundled assignment penn')]);
  });

  test('says what it tried, and writes nothing', async () => {
    const { exitCode, stderr, out } = await initLike(file('model.py', 'print(len(input()))'));
    expect([exitCode, existsSync(out), stderr]).toEqual([
      2,
      false,
      expect.stringContaining('a line for each row on standard input'),
    ]);
  });
});
