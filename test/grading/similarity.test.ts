import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { adjust } from '../../src/grading/adjust.ts';
import { grade } from '../../src/grading/grade.ts';
import { classRows } from '../../src/grading/rows.ts';
import { codeAmong } from '../../src/grading/similarity/code.ts';
import { findSimilarWork } from '../../src/grading/similarity/similar-work.ts';
import { textEntry } from '../../src/platform/files.ts';
import { loadLanguages } from '../../src/submission/languages.ts';
import { gradesIn, RIGHT } from '../support/classes.ts';
import { file, folder, problemFile } from '../support/helpers.ts';
import { madeUpProgram, SYNTAXES } from '../support/made-up-programs.ts';

const languages = await loadLanguages();

/** `sources` is by the name of a student's one file. */
function compared(sources: Record<string, string>) {
  const keyOf = (path: string) => path.split('.')[0];
  const handins = Object.keys(sources)
    .map(keyOf)
    .map((key) => ({ key, identity: key, sender: { name: key }, diagnostics: [] }));
  const code = Object.entries(sources).map(
    ([path, text]) => [keyOf(path), codeAmong([textEntry(path, text)], languages)] as const,
  );
  return findSimilarWork(classRows({ handins, roster: undefined, removed: [] }), new Map(code), []);
}

const pairsIn = (sources: Record<string, string>) => compared(sources).pairs.map(({ keys }) => keys.join());

test.each(Object.keys(SYNTAXES))('a disguised copy in .%s is found, and nothing else', async (extension) => {
  const isFound = fc.property(fc.nat(1e6), (seed) => {
    const others = [1, 2, 3].map((other) => [`other${other}.${extension}`, madeUpProgram(extension, seed + other)]);
    const { pairs } = compared({
      [`a.${extension}`]: madeUpProgram(extension, seed),
      [`b.${extension}`]: madeUpProgram(extension, seed, true),
      ...Object.fromEntries(others),
    });
    expect(pairs.map(({ keys }) => keys)).toEqual([['a', 'b']]);
    expect(pairs[0].share).toBeGreaterThan(0.85);
  });
  await fc.assert(isFound, { seed: 15, numRuns: 5 });
});

test('a copy is found inside a longer program, and only its lines are marked', () => {
  const copied = madeUpProgram('c', 1);
  const { pairs } = compared({ 'a.c': copied, 'b.c': `/*\n*/\n${madeUpProgram('c', 2, false, 20)}${copied}` });
  expect(pairs[0].share).toBe(1);
  expect(pairs[0].matches).toEqual([
    [
      [0, 78],
      [322, 400],
    ],
  ]);
});

test('what most of the class has, and files with next to no code, do not count', () => {
  const shared = madeUpProgram('py', 0, false, 20);
  const most = [1, 2, 3, 4, 5].map((seed) => [`s${seed}.py`, shared + madeUpProgram('py', seed)]);
  const blank = { 'e1.py': '', 'e2.py': '', 't1.py': 'print("unsolvable")', 't2.py': 'print("unsolvable")' };
  expect(pairsIn({ ...Object.fromEntries(most), ...blank, 'z.py': shared + madeUpProgram('py', 5, true) })).toEqual([
    's5,z',
  ]);
});

test('a ring of three is shown whole, and a large one does not hide another pair', () => {
  const copies = (name: string, count: number, seed: number) =>
    Object.fromEntries(Array.from({ length: count }, (_, index) => [`${name}${index}.c`, madeUpProgram('c', seed)]));
  expect(pairsIn({ ...copies('a', 3, 1), ...copies('b', 1, 2) })).toEqual(['a0,a1', 'a0,a2', 'a1,a2']);
  const others = Array.from({ length: 60 }, (_, index) => [`o${index}.c`, madeUpProgram('c', 10 + index)]);
  const pairs = pairsIn({ ...copies('a', 50, 1), ...copies('b', 2, 2), ...Object.fromEntries(others) });
  expect(pairs).toContain('b0,b1');
  expect(pairs.length).toBeLessThan(100);
});

test('any text can be compared', async () => {
  const piece = fc.constantFrom(
    '"',
    "'",
    '"""',
    '`',
    '${',
    '/*',
    '(*',
    '{',
    '#',
    '\\',
    '\n',
    'r#"',
    'import ',
    'x',
    '\ud800',
  );
  const isCompared = fc.property(
    fc.constantFrom(...Object.keys(SYNTAXES)),
    fc.array(piece, { size: 'large' }),
    (extension, pieces) => {
      const text = madeUpProgram(extension, 1) + pieces.join(' ');
      const [{ matches }] = compared({ [`a.${extension}`]: text, [`b.${extension}`]: text }).pairs;
      expect(Math.max(...matches.flat(2))).toBeLessThan(text.split('\n').length);
    },
  );
  await fc.assert(isCompared, { seed: 15, numRuns: 60 });
});

test('a file that would take minutes to read properly is still compared', () => {
  expect(pairsIn({ 'a.js': madeUpProgram('js', 1), 'b.js': madeUpProgram('js', 1) + '/['.repeat(90_000) })).toEqual([
    'a,b',
  ]);
});

const program = (seed: number, isDisguised = false) => `${madeUpProgram('js', seed, isDisguised)}${RIGHT}`;

async function similarIn(path: string | undefined, options: object) {
  const { report } = await grade(path, { out: folder(), problem: problemFile(), ...options });
  return Object.fromEntries(
    report.submissions.flatMap(({ name, student }) =>
      student?.similar ? [[name, student.similar.map((other) => other.name)]] : [],
    ),
  );
}

test("similar work reaches the staff's files, and no score or student's page", async () => {
  const out = folder();
  const path = folder({ 'Annabel.js': program(1), 'Boris.js': program(1, true), 'Cy.js': program(2) });
  expect(await similarIn(path, { out })).toEqual({ Annabel: ['Boris'], Boris: ['Annabel'] });
  await adjust(out, 'Cy', { comment: 'Good' });
  expect(gradesIn(out)[0]).toMatchObject({ score: '100', similar_to: expect.stringMatching(/^Boris \(9\d%\)$/) });
  expect(readFileSync(join(out, 'index.html'), 'utf8')).toContain('MAX_depth');
  for (const page of readdirSync(join(out, 'feedback'))) {
    const names = readFileSync(join(out, 'feedback', page), 'utf8').match(/Annabel|Boris|similar/gi) ?? [];
    expect(names.filter((name) => `${name}.html` !== page)).toEqual([]);
  }
  await adjust(out, 'Boris', { remove: true });
  expect(readFileSync(join(out, 'index.html'), 'utf8')).not.toContain('MAX_depth');
  expect(gradesIn(out)[0].similar_to).toBe('');
});

test('a submission is compared even if its program is unclear', async () => {
  const path = folder({ 'a.js': program(1), 'b/one.js': program(1, true), 'b/two.js': program(2) });
  expect(await similarIn(path, {})).toEqual({ a: ['b'], b: ['a'] });
});

test('starter code does not count until it is forgotten', async () => {
  const [out, starter] = [folder(), madeUpProgram('js', 0, false, 20)];
  const path = folder({ 'a.js': starter + program(1), 'b.js': starter + program(2) });
  expect(await similarIn(path, { out, starter: file('start.js', starter) })).toEqual({});
  expect(await similarIn(undefined, { out })).toEqual({});
  expect(await similarIn(undefined, { out, forget: ['starter'] })).toEqual({ a: ['b'], b: ['a'] });
  await expect(similarIn(undefined, { out, starter: file('task.txt', 'Solve it') })).rejects.toThrow('no source code');
});

test('the members of a team are not compared, but those of a section are', async () => {
  const path = folder({ 'Ann Lee.js': program(1), 'Bo Wu.js': program(1, true) });
  const roster = (others: number) =>
    file(
      'r.csv',
      `name,group\nAnn Lee,Red\nBo Wu,Red\n${Array.from({ length: others }, (_, index) => `Other ${index},Red\n`).join('')}`,
    );
  expect(await similarIn(path, { roster: roster(1) })).toEqual({});
  expect(await similarIn(path, { roster: roster(20) })).toEqual({ 'Ann Lee': ['Bo Wu'], 'Bo Wu': ['Ann Lee'] });
});
