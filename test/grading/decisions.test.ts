import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { adjust } from '../../src/grading/adjust.ts';
import { grade } from '../../src/grading/grade.ts';
import { adjustedScore } from '../../src/results/adjusted.ts';
import { gradesIn, RIGHT, scoresIn, WRONG } from '../support/classes.ts';
import { CLI, cli, file, folder, problemFile } from '../support/helpers.ts';

async function graded(files: Record<string, string>, roster?: string, options = {}) {
  const out = folder();
  await grade(folder(files), { out, problem: problemFile(), roster: roster && file('r.csv', roster), ...options });
  return out;
}

const read = (out: string, name: string) => readFileSync(join(out, name), 'utf8');
const staleIn = async (result: ReturnType<typeof grade>) =>
  (await result).report.submissions.flatMap(({ name, decisions }) =>
    decisions?.some(({ isStale }) => isStale) ? name : [],
  );

test('decisions apply in order, show everywhere, and outlast a regrade', async () => {
  const out = await graded({ 'ann.js': RIGHT, 'bo.js': WRONG });
  for (const words of [
    ['--add', '5'],
    ['--score', '60', '--comment', '=One <i>typo</i>'],
    ['--add', '-2.5'],
  ])
    expect((await cli(['adjust', out, 'bo', ...words])).exitCode).toBe(0);
  await adjust(out, 'ann', { add: 10 });
  for (const isRegraded of [false, true]) {
    if (isRegraded) await grade(undefined, { out, regrade: true });
    expect(gradesIn(out)[1]).toMatchObject({
      score: '57.5',
      judged_score: '0',
      verdict: 'WA',
      adjustments: expect.stringMatching(
        /^Bonus of 5 .* \| Score set to 60 \(20\d\d-.*: =One <i>typo<\/i> \| Deduction of 2.5 /,
      ),
    });
    expect(read(out, 'canvas.csv')).toContain('ann,,,110\nbo,,,57.5');
    for (const page of ['index.html', 'feedback/bo.html'])
      expect(read(out, page)).toMatch(/Judged: 0.*Score set to 60.*&lt;i&gt;/s);
    expect(read(out, 'feedback/ann.html')).not.toContain('typo');
  }
  await adjust(out, 'bo', { clear: true, add: 1 });
  expect(scoresIn(out)).toEqual({ ann: '110', bo: '1' });
});

test('a score is never below 0, and only a set score gives one to a row that has none', async () => {
  const points = fc.integer({ min: -200, max: 200 });
  const isSound = fc.property(fc.nat(100), fc.nat(100), fc.array(points), (judged, latePenalty, adds) => {
    const decisions = adds.map((add) => ({ at: '', add }));
    expect(adjustedScore(judged, { latePenalty, decisions })).toBeGreaterThanOrEqual(0);
    expect(adjustedScore(null, { latePenalty, decisions })).toBe(null);
    expect(adjustedScore(null, { latePenalty, decisions: [...decisions, { at: '', score: judged }] })).toBe(judged);
  });
  await fc.assert(isSound, { seed: 15 });
});

test('a decision is pointed out once the files change, until it is confirmed', async () => {
  const out = await graded({ 'ann.js': WRONG, 'bo.js': WRONG, 'cy.js': WRONG });
  await adjust(out, 'ann', { score: 30 });
  await adjust(out, 'bo', { extension: 2, comment: 'Ill' });
  await adjust(out, 'cy', { add: 5 });
  const again = folder({ 'ann.js': RIGHT, 'bo.js': RIGHT, 'cy.js': WRONG });
  expect(await staleIn(grade(again, { out }))).toEqual(['ann']);
  expect((await cli(['grade', '--out', out])).stdout).toMatch(/before the files changed.*\n {2}ann: Score set to 30/);
  expect(scoresIn(out)).toEqual({ ann: '30', bo: '100', cy: '5' });
  expect(await staleIn(adjust(out, 'ann', { confirm: true }))).toEqual([]);
  expect(await staleIn(grade(again, { out }))).toEqual([]);
});

test('a decision stays with its student through a late file and a new roster', async () => {
  const out = await graded({ 'Ann Lee.js': WRONG });
  await adjust(out, 'Ann Lee', { add: 1 });
  await grade(undefined, { out, roster: file('r.csv', 'name,id\nAnn Lee,1001\nBo Wu,1002\nCy Day,1003') });
  await adjust(out, 'Bo Wu', { add: 2 });
  await adjust(out, '1003', { score: 0 });
  expect(scoresIn(out)).toEqual({ 'Ann Lee': '1', 'Bo Wu': '', 'Cy Day': '0' });
  await grade(file('1002.js', RIGHT), {
    out,
    roster: file('r.csv', 'name,id\nAnn Lee,1001\nRobert Wu,1002\nCy Day,1003'),
  });
  expect(scoresIn(out)).toEqual({ 'Ann Lee': '1', 'Cy Day': '0', 'Robert Wu': '102' });
  const { report } = await grade(undefined, { out, forget: ['roster'] });
  expect(report.warnings).toEqual([expect.stringMatching(/Cy Day.* fit no row/)]);
});

test("a decision never passes to another student, when a submission turns out to be someone else's", async () => {
  const out = await graded({ 'Ann Lee.js': WRONG }, 'name,id\nAnn Lee,1001\nBo Wu,1002');
  await adjust(out, 'Ann Lee', { score: 50 });
  expect(await staleIn(grade(undefined, { out, match: ['Ann Lee=1002'] }))).toEqual(['Ann Lee']);
  expect(scoresIn(out)).toEqual({ 'Ann Lee': '50', 'Bo Wu': '0' });
});

test("one member's decision is not the team's", async () => {
  const out = await graded({ 'Red.js': WRONG });
  await adjust(out, 'Red', { add: 10 });
  await grade(undefined, { out, roster: file('r.csv', 'name,group\nAnn Lee,Red\nBo Wu,Red\nCy Day,Red') });
  await adjust(out, 'Ann Lee', { add: 5 });
  await adjust(out, 'Bo Wu', { clear: true });
  expect(scoresIn(out)).toEqual({ 'Ann Lee': '15', 'Bo Wu': '0', 'Cy Day': '10' });
});

test('a file that was edited by hand is set aside before it is written anew', async () => {
  const out = await graded({ 'ann.js': WRONG });
  writeFileSync(join(out, 'canvas.csv'), 'my work');
  expect((await grade(undefined, { out })).report.warnings).toEqual([
    expect.stringContaining('canvas.csv had been edited'),
  ]);
  expect(readdirSync(join(out, 'edited')).map((name) => read(out, `edited/${name}`))).toEqual(['my work']);
  expect((await grade(undefined, { out })).report.warnings).toEqual([]);
});

test('a mistaken decision is refused, and changes nothing', async () => {
  const out = await graded({ 'ann.js': RIGHT });
  const before = read(out, 'grading.json');
  for (const [words, message] of [
    [['ann'], 'Say what to record'],
    [['ann', '--score', '850'], 'the full score is 100'],
    [['ann', '--score', 'ten'], '--score cannot be "ten"'],
    [['ann', '--remove', '--add', '1'], 'Give it alone'],
    [['anne', '--add', '1'], 'no single student'],
  ])
    expect(await cli(['adjust', out, ...words])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(message as string),
    });
  expect(read(out, 'grading.json')).toBe(before);
});

test('an appeal takes other limits, and prints the command that adopts its result', async () => {
  const greedy = `const a = Buffer.alloc(200e6, 1); ${RIGHT}`;
  const out = await graded({ "Ann O'Lee.js": greedy }, undefined, { memoryLimit: 16, latePenalty: 10 });
  await adjust(out, "Ann O'Lee", { daysLate: 2, add: 5 });
  expect(await cli(['appeal', out, "Ann O'Lee"])).toMatchObject({
    exitCode: 1,
    stdout: expect.not.stringContaining('adopt'),
  });
  const { stdout } = await cli(['appeal', out, "Ann O'Lee", '--memory-limit', '512']);
  expect(scoresIn(out)).toEqual({ "Ann O'Lee": '5' });
  const [adopt, forAll] = stdout.match(/(?<=^ {2}tilejudge ).*/gm) ?? [];
  expect(forAll).toMatch(/^grade --out .* --memory-limit 512$/);
  await execa('sh', ['-c', `"$0" "$1" ${adopt}`, process.execPath, CLI]);
  expect(scoresIn(out)).toEqual({ "Ann O'Lee": '85' });
});
