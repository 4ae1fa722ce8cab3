import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { list } from 'tar';
import { expect, test } from 'vitest';
import { RIGHT } from '../support/classes.ts';
import { cli, file, folder, ONE_MOVE } from '../support/helpers.ts';

const OPEN = { name: 'open', points: 40, boards: [{ kind: 'fixed', boards: [ONE_MOVE] }] };
const CLOSED = { name: 'SECRET', points: 60, hidden: true, boards: [{ kind: 'fixed', boards: ['8 6 7 2 5 4 3 x 1'] }] };

function problemWith(groups: object[]) {
  const languages = { python: { support: ['support/board.py'] } };
  return folder({
    'problem.json': JSON.stringify({ name: 'hw', board: { size: '3x3' }, languages, groups }),
    'statement.md': '# Solve it',
    'support/board.py': '',
    'notes.md': 'SECRET',
    'submissions/accepted/model.js': `// SECRET\n${RIGHT}`,
  });
}

test('a kit holds nothing secret, and its one line checks a program on the open groups', async () => {
  const kit = folder();
  const words = ['--format', 'student', '--out', kit, '--seed', 'SECRET', '--starter', file('start.js', '// Begin')];
  expect((await cli(['export', problemWith([OPEN, CLOSED]), ...words])).exitCode).toBe(0);
  const [judge] = readdirSync(kit).filter((name) => name.endsWith('.tgz'));
  const texts = ['README.md', 'problem.json', 'starter/start.js', 'statement.md', 'support/board.py'];
  expect(readdirSync(kit, { recursive: true }).sort()).toEqual([...texts, 'starter', 'support', judge].sort());
  for (const name of texts) expect(readFileSync(join(kit, name), 'utf8')).not.toMatch(/SECRET|8 6 7/);
  const packed: string[] = [];
  await list({ file: join(kit, judge), onEntry: ({ path }) => packed.push(path) });
  expect(packed.filter((path) => !path.startsWith('package/dist/bundles/'))).toEqual([
    'package/package.json',
    'package/LICENSE',
  ]);

  const [line] = /npx .*/.exec(readFileSync(join(kit, 'README.md'), 'utf8')) ?? [];
  const { stdout } = await execa('sh', ['-c', line.replace('YOUR_PROGRAM', file('mine.js', RIGHT))], { cwd: kit });
  expect(stdout).toContain('AC 40/40');
});

test('a problem with no open group has no kit', async () => {
  const { exitCode, stderr } = await cli(['export', problemWith([CLOSED]), '--format', 'student', '--out', folder()]);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining('is hidden')]);
});
