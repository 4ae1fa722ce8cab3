import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { RIGHT } from '../support/classes.ts';
import { cli, file, folder, problemFile } from '../support/helpers.ts';

test('advice, roster notes and judge errors reach the staff, and no student', async () => {
  const out = folder();
  const submissions = folder({
    'ann/a.js': RIGHT,
    'ann/b.js': `${RIGHT};`,
    'bo/solver.js': RIGHT,
    'bo/solver_old.js': `${RIGHT};`,
    'cy.own': '',
    'dee.js': 'require("left-pad")',
  });
  const own = { extensions: ['.own'], tool: { names: ['no-such-compiler'] }, run: ['{tool}'] };
  const env = { TILEJUDGE_LANGUAGES: file('languages.json', JSON.stringify({ own })) };
  const roster = file('roster.csv', 'name\nann\ncy\ndee');
  const { stdout } = await cli(['grade', submissions, '-p', problemFile(), '--out', out, '--roster', roster], { env });
  const read = (name: string) => readFileSync(join(out, name), 'utf8');
  const pages = readdirSync(join(out, 'feedback'))
    .map((name) => read(`feedback/${name}`))
    .join();
  for (const advice of [
    'Choose one with --entry ann=FILE',
    '--entry bo=FILE chooses another',
    'Not found on the roster',
    'Install no-such-compiler',
  ]) {
    expect(stdout).toContain(advice);
    expect(read('grades.csv')).toContain(advice);
  }
  expect(read('grades.csv')).toContain('or install it');
  expect(pages).not.toMatch(/--entry|roster|no-such-compiler|install it/);
  for (const fact of ['more than one program', 'Took solver.js', 'The judge itself failed', 'left-pad'])
    expect(pages).toContain(fact);
  expect(JSON.parse(read('report.json')).submissions[3].diagnostics).toEqual([
    { code: 'missing-import', audience: 'student', data: { modules: ['left-pad'], language: 'JavaScript' } },
  ]);
});
