import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { adjust } from '../../src/grading/adjust.ts';
import { appeal } from '../../src/grading/appeal.ts';
import { grade } from '../../src/grading/grade.ts';
import { RIGHT, scoresIn, slowClass, WRONG } from '../support/classes.ts';
import { cli, file, folder, problemFile, until } from '../support/helpers.ts';

const LONG_WAY = 'console.log("lrr")';

async function gradedClass(options = {}) {
  const [path, out] = [folder({ 'ann.js': RIGHT, 'bo.js': WRONG }), folder()];
  const { report } = await grade(path, { out, problem: problemFile(), ...options });
  return { path, out, seed: report.seed };
}

function contentsOf(out: string) {
  const paths = readdirSync(out, { recursive: true, encoding: 'utf8' }).filter((path) => !path.startsWith('results'));
  return Object.fromEntries(
    paths.map((path) => [path, statSync(join(out, path)).isFile() && readFileSync(join(out, path), 'utf8')]),
  );
}

test('the folder remembers every setting, and applies a new one to students who are not in the input', async () => {
  const out = folder();
  const problem = problemFile({ rules: { shortest: false } });
  await grade(file('ann.js', LONG_WAY), {
    out,
    problem,
    requireShortest: true,
    timeLimit: 7,
    memoryLimit: 99,
    points: 5,
  });
  rmSync(problem);
  const { report, imports } = await grade(file('bo.js', RIGHT), { out });
  expect(report.submissions).toMatchObject([
    { score: 0 },
    { score: 100, timeLimitMs: 7000, memoryLimitKb: (99 + 96) * 1024 },
  ]);
  expect(imports).toEqual([{ name: 'canvas.csv', rows: 2, points: 5 }]);
  const { stdout } = await cli(['grade', '--out', out, '--no-require-shortest', '--forget', 'time-limit']);
  expect(stdout).toContain('ann: 0 -> 100');
  expect((await appeal(out, 'ann', {})).report.submissions).toMatchObject([{ verdict: 'AC', timeLimitMs: 3000 }]);
});

test('an older attempt, or an empty folder, does not replace what was graded', async () => {
  const [out, problem] = [folder(), problemFile()];
  await grade(
    folder({
      'HW_al_attempt_2027-01-05-10-00-00_a.js': RIGHT,
      'HW_bw_attempt_2027-01-05-10-00-00_a.js': RIGHT,
      'cy.js': RIGHT,
    }),
    { out, problem },
  );
  const again = folder({
    'HW_al_attempt_2027-01-04-10-00-00_a.js': WRONG,
    'HW_bw_attempt_2027-01-06-10-00-00_a.js': WRONG,
  });
  mkdirSync(join(again, 'cy'));
  const { report } = await grade(again, { out });
  expect([scoresIn(out), report.leftOut?.map(({ reason }) => reason).sort()]).toEqual([
    { al: '100', bw: '0', cy: '100' },
    ['empty', 'older'],
  ]);
});

test('the first command does not undo a late file, but an edit to its input counts, and so does undoing that', async () => {
  const { path, out } = await gradedClass();
  await grade(file('bo.js', RIGHT), { out });
  expect(await grade(path, { out })).toMatchObject({
    changes: [],
    report: { leftOut: [{ path: 'bo.js', reason: 'replaced' }] },
  });
  for (const [source, score] of [
    [`${WRONG};`, '0'],
    [RIGHT, '100'],
    [`${WRONG};`, '0'],
  ]) {
    writeFileSync(join(path, 'bo.js'), source);
    await grade(path, { out });
    expect(scoresIn(out).bo).toBe(score);
  }
});

test('a corrected roster shows as changed scores', async () => {
  const out = folder();
  await grade(folder({ '1.js': RIGHT, '2.js': WRONG }), {
    out,
    problem: problemFile(),
    roster: file('r.csv', 'name,id\nAnn,2\nBo,1'),
  });
  const { changes } = await grade(undefined, { out, roster: file('r.csv', 'name,id\nAnn,1\nBo,2') });
  expect(changes).toEqual([
    { name: 'Ann', before: 0, after: 100 },
    { name: 'Bo', before: 100, after: 0 },
  ]);
});

test('a removed row stays away with its page, until it is restored', async () => {
  const { path, out } = await gradedClass({ roster: file('r.csv', 'Ann\nBo\nCy') });
  for (const who of ['Bo', 'Cy']) await adjust(out, who, { remove: true });
  expect((await grade(path, { out })).report.leftOut).toEqual([{ path: 'bo.js', reason: 'removed' }]);
  expect([scoresIn(out), readdirSync(join(out, 'feedback'))]).toEqual([{ Ann: '100' }, ['ann.html']]);
  for (const who of ['Bo', 'Cy']) await adjust(out, who, { clear: true });
  await grade(undefined, { out });
  expect(scoresIn(out)).toEqual({ Ann: '100', Bo: '0', Cy: '' });
  expect((await cli(['adjust', out, 'Dee', '--remove'])).exitCode).toBe(2);
});

test('a stored result is dropped for other packages, or on request', async () => {
  const packages = folder();
  const tool = file('tool', `#!/bin/sh\necho ${packages}\n`);
  writeFileSync(tool, readFileSync(tool), { mode: 0o755 });
  const javascript = { tool: { names: ['sh'], version: ['-c', 'echo 1'], inspect: [[tool]] } };
  vi.stubEnv('TILEJUDGE_LANGUAGES', file('languages.json', JSON.stringify({ javascript })));
  onTestFinished(() => void vi.unstubAllEnvs());
  const { path, out } = await gradedClass();
  const judged = async (...words: string[]) =>
    /(\d) judged/.exec((await cli(['grade', path, '--out', out, ...words])).stdout)?.[1];
  expect([await judged(), await judged('--regrade', 'bo'), await judged('--regrade')]).toEqual(['0', '1', '2']);
  mkdirSync(join(packages, 'numpy-2.0.dist-info'));
  expect([await judged(), await judged()]).toEqual(['2', '0']);
});

test('a run that is stopped changes nothing, so an appeal meets the tests that made the grade', async () => {
  const problem = problemFile({ groups: [{ name: 'g', points: 5, boards: [{ kind: 'random', count: 2 }] }] });
  const { out, seed } = await gradedClass({ problem });
  const before = contentsOf(out);
  const stop = new AbortController();
  const onProgress = ({ type }) => type === 'graded' && stop.abort();
  const changed = folder({ 'ann.js': WRONG, 'cy.js': RIGHT });
  await expect(grade(changed, { out, seed: 'other', timeLimit: 9, signal: stop.signal, onProgress })).rejects.toThrow();
  expect(contentsOf(out)).toEqual(before);
  expect((await appeal(out, 'ann', {})).report).toMatchObject({
    seed,
    testsId: JSON.parse(before['report.json']).testsId,
  });
});

test('a run that was killed as it moved its files into place is finished by the next reader', async () => {
  const { out } = await gradedClass();
  const after = folder();
  cpSync(out, after, { recursive: true });
  await grade(file('bo.js', RIGHT), { out: after, timeLimit: 9 });
  const written = ['grades.csv', 'submissions/bo', 'grading.json', 'report.json'];
  for (const path of written) cpSync(join(after, path), join(out, '.commit-1/files', path), { recursive: true });
  writeFileSync(join(out, '.commit-1/plan.json'), JSON.stringify({ written, removed: [] }));
  renameSync(join(out, '.commit-1/files/grades.csv'), join(out, 'grades.csv'));
  expect(await appeal(out, 'bo', {})).toMatchObject({
    graded: { score: 100 },
    report: { submissions: [{ score: 100, timeLimitMs: 9000 }] },
  });
  expect(existsSync(join(out, '.commit-1'))).toBe(false);
});

test('a run that was suspended cannot overwrite a newer one', async () => {
  const { out } = await gradedClass();
  const old = cli(['grade', slowClass(4, 0.5).path, '--out', out, '--jobs', '1']);
  onTestFinished(() => void old.kill('SIGKILL'));
  await until(() => readdirSync(join(out, 'results')).length > 2);
  old.kill('SIGSTOP');
  await grade(file('bo.js', RIGHT), { out });
  const newer = contentsOf(out);
  old.kill('SIGCONT');
  expect(await old).toMatchObject({ exitCode: 3, stderr: expect.stringContaining('Another run took over') });
  expect([scoresIn(out), contentsOf(out)]).toEqual([{ ann: '100', bo: '100' }, newer]);
});

test.each([
  ['cut short', (path: string) => writeFileSync(path, readFileSync(path).subarray(0, 9))],
  ['replaced', (path: string) => writeFileSync(path, '{"a":1}')],
  ['deleted', (path: string) => rmSync(path)],
])('any one file may be %s, and the same command mends it', async (_, damage) => {
  const problem = problemFile();
  const { path, out, seed } = await gradedClass({ problem, timeLimit: 7 });
  const files = readdirSync(out, { recursive: true, encoding: 'utf8' }).filter((name) =>
    statSync(join(out, name)).isFile(),
  );
  for (const name of files) {
    damage(join(out, name));
    const { report } = await grade(path, { out, problem });
    expect([name, report.seed, scoresIn(out)]).toEqual([name, seed, { ann: '100', bo: '0' }]);
    expect((await appeal(out, 'ann', {})).report.submissions).toMatchObject([{ score: 100, timeLimitMs: 7000 }]);
  }
});

test('what cannot be mended is named, and the advice keeps the seed', async () => {
  const { out, seed } = await gradedClass();
  writeFileSync(join(out, 'submissions/ann/ann.js'), WRONG);
  const { report } = await grade(undefined, { out });
  expect(report.submissions).toMatchObject([
    { score: null, message: expect.stringContaining('submissions/ann is damaged') },
    { score: 0 },
  ]);
  for (const name of ['grading.json', '.grading.json']) writeFileSync(join(out, name), '{');
  await expect(grade(undefined, { out })).rejects.toThrow(/grading\.json is damaged.*delete that one file/);
  rmSync(join(out, 'grading.json'));
  expect((await grade(file('ann.js', RIGHT), { out })).report.seed).toBe(seed);
  expect(scoresIn(out)).toEqual({ ann: '100', bo: '0' });
});
