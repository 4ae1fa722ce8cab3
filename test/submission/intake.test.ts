import { symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { grade, judge, stress } from '../../src/index.ts';
import { RIGHT, WRONG, zipOf } from '../support/classes.ts';
import { file, folder, problemFile } from '../support/helpers.ts';

const TWO_FILES = { 'main.js': 'console.log(require("./move.js"))', 'move.js': 'module.exports = "r"' };

/** What `judge` and `grade` each make of one student's folder: a score, or the code of the refusal. */
async function outcomes(files: Record<string, string | Buffer>, links: string[] = []) {
  const root = folder(Object.fromEntries(Object.entries(files).map(([path, content]) => [`ann/${path}`, content])));
  for (const link of links) symlinkSync(file('canary', WRONG), join(root, 'ann', link));
  const problem = problemFile();
  const [graded] = (await grade(root, { problem, out: folder() })).report.submissions;
  const judged = await judge(join(root, 'ann'), { problem }).then(
    ({ submissions }) => submissions[0].score,
    (error) => error.diagnostic.code,
  );
  return [judged, graded.score ?? graded.diagnostics[0].code];
}

test.each([
  ['an archive', async () => ({ 'hw.zip': await zipOf(TWO_FILES) }), [], 100],
  ['files, and an archive of them', async () => ({ ...TWO_FILES, 'hw.zip': await zipOf(TWO_FILES) }), [], 100],
  ['an archive beside a report', async () => ({ 'report.txt': '', 'hw.zip': await zipOf(TWO_FILES) }), [], 100],
  [
    'a program that reads its archive',
    async () => ({ 'a.js': `require("fs").readFileSync("t.zip"); ${RIGHT}`, 't.zip': await zipOf({ t: '1' }) }),
    [],
    100,
  ],
  [
    'another program in an archive',
    async () => ({ 'a.js': RIGHT, 'hw.zip': await zipOf({ 'b.js': `${RIGHT};` }) }),
    [],
    'several-programs',
  ],
  ['a damaged archive', async () => ({ 'a.js': WRONG, 'hw.zip': 'PK' }), [], 'unreadable-file'],
  [
    'build products',
    async () => ({ 'a.js': RIGHT, 'target/debug/b.js': `${RIGHT};`, 'node_modules/c.js': '' }),
    [],
    100,
  ],
  ['a link that is no source', async () => ({ 'a.js': RIGHT }), ['python3'], 100],
  ['a link that may be the program', async () => ({ 'a.js': WRONG }), ['b.js'], 'linked-source'],
])('judge and grade agree on %s', async (_, files, links, expected) => {
  expect(await outcomes(await files(), links)).toEqual([expected, expected]);
});

test('judge and stress take an archive', async () => {
  const path = file('solver.zip', await zipOf(TWO_FILES));
  expect((await judge(path, { problem: problemFile() })).submissions).toMatchObject([{ verdict: 'AC' }]);
  expect((await stress(path, { count: 1, problem: problemFile() })).failure).toBeNull();
});

test('a link is left out, with a note, once the entry is named', async () => {
  const root = dirname(file('a.js', RIGHT));
  symlinkSync('a.js', join(root, 'b.js'));
  const { submissions } = await judge(root, { problem: problemFile(), entry: 'a.js' });
  expect(submissions).toMatchObject([{ verdict: 'AC', notes: [expect.stringContaining('Left out b.js')] }]);
});
