import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { adjust } from '../../src/grading/adjust.ts';
import { grade } from '../../src/grading/grade.ts';
import { RIGHT, WRONG } from '../support/classes.ts';
import { file, folder, problemFile } from '../support/helpers.ts';

async function imported(name: string, files: Record<string, string>, roster?: string, options = {}, out = folder()) {
  const { report } = await grade(folder(files), {
    out,
    problem: problemFile(),
    roster: roster && file('r.csv', roster),
    ...options,
  });
  return existsSync(join(out, name)) ? readFileSync(join(out, name), 'utf8').trim().split('\n') : report.warnings;
}

function setClock(time: string) {
  vi.useFakeTimers({ toFake: ['Date'], now: new Date(time) });
  onTestFinished(() => void vi.useRealTimers());
}

const CANVAS_FILES = { 'leeann_7_1_a.js': RIGHT, 'wubo_8_2_a.js': WRONG };
const GRADEBOOK = `Student,ID,SIS User ID,SIS Login ID,Section,Quiz (1),"Puzzle, part 1 (2)",Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,10.00,(read only)
"Lee, Ann",7,S1,al,A,4,,80
"Wu, Bo",8,S2,bw,A,3,,60
"Day, Cy",9,S3,cd,B,2,9,40`;

test("Canvas's gradebook is filled in, with only the chosen assignment and the students who have a score", async () => {
  const out = folder();
  expect(await imported('canvas.csv', CANVAS_FILES, GRADEBOOK, {}, out)).toEqual([
    expect.stringContaining('Quiz; Puzzle, part 1'),
  ]);
  const filled = [
    'Student,ID,SIS User ID,SIS Login ID,Section,"Puzzle, part 1 (2)"',
    'Points Possible,,,,,10',
    '"Lee, Ann",7,S1,al,A,10',
    '"Wu, Bo",8,S2,bw,A,0',
  ];
  expect(await imported('canvas.csv', CANVAS_FILES, undefined, { assignment: 'puzzle' }, out)).toEqual(filled);
  const late = await imported('canvas.csv', { 'Cy Day.js': RIGHT }, undefined, {}, out);
  expect(late).toEqual(filled.toSpliced(2, 0, '"Day, Cy",9,S3,cd,B,10'));
});

test("a gradebook's only assignment is taken if it is empty, and is then remembered", async () => {
  const book = (grade: string) =>
    `Student,ID,Section,HW 3 (2)\nPoints Possible,,,10\n"Lee, Ann",7,A,${grade}\n"Wu, Bo",8,A,`;
  const out = folder();
  for (const grade of ['', '10'])
    expect(await imported('canvas.csv', CANVAS_FILES, book(grade), {}, out)).toContain('"Lee, Ann",7,A,10');
  expect(await imported('canvas.csv', CANVAS_FILES, book('3'))).toEqual([
    expect.stringContaining('unclear which column'),
  ]);
});

test('without a gradebook the points scale the file, and a student number is never a Canvas id', async () => {
  const roster = 'name,id\nAnn Lee,1\nJo Doe,2\nJo Doe,3';
  expect(await imported('canvas.csv', { '1.js': RIGHT, '2.js': RIGHT }, roster, { points: 2.5 })).toEqual([
    'Student,ID,Section,own',
    'Points Possible,,,2.5',
    'Ann Lee,,,2.5',
  ]);
  expect(await imported('moodle.csv', { '1.js': RIGHT }, roster)).toHaveLength(1);
  expect(await imported('canvas.csv', { 'anon_aB3xZ_1_a.js': RIGHT })).toHaveLength(2);
  expect(await imported('moodle.csv', { 'Team 1_7_assignsubmission_file/a.js': RIGHT })).toHaveLength(1);
});

test('a namesake whose row was removed still keeps a grade from going by name', async () => {
  const out = folder();
  await imported('canvas.csv', { '1.js': RIGHT, '2.js': RIGHT }, 'name,id\nJo Doe,1\nJo Doe,2', {}, out);
  expect((await adjust(out, '1', { remove: true })).imports).toEqual([]);
});

const WORKSHEET = `ID,Vollständiger Name,Status,Gruppe,Bewertung,Bestwertung,Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung),Feedback als Kommentar
Teilnehmer/in7,=Ann Lee,,Blau,,"7,50",-,-,- gut
Teilnehmer/in8,Bo Wu,,Rot,,"7,50",-,-,
Teilnehmer/in9,Cy Day,,Rot,,"7,50",-,-,`;

test("Moodle's worksheet is filled in, and only a grade that changed looks newer", async () => {
  const [out, ann, bo] = [folder(), 'Ann Lee_7_assignsubmission_file/a.js', 'Bo Wu_8_assignsubmission_file/a.js'];
  setClock('2027-01-04T10:00:00Z');
  await imported('moodle.csv', { [ann]: RIGHT, [bo]: WRONG }, WORKSHEET, {}, out);
  setClock('2027-01-09T10:00:00Z');
  expect(await imported('moodle.csv', { [bo]: RIGHT }, undefined, {}, out)).toEqual([
    WORKSHEET.split('\n')[0],
    `Teilnehmer/in7,'=Ann Lee,,Blau,7.5,"7,50",-,2027-01-04T10:00:00+00:00,"- gut<br>[tilejudge: Accepted, 100/100. The grade is that score scaled to 7.5.]"`,
    'Teilnehmer/in8,Bo Wu,,Rot,7.5,"7,50",-,2027-01-09T10:00:00+00:00,"[tilejudge: Accepted, 100/100. The grade is that score scaled to 7.5.]"',
  ]);
});

test("a Moodle team's grade goes to each member, and never to the participant with the group's number", async () => {
  const lines = await imported('moodle.csv', { 'Rot_7_assignsubmission_file/a.js': RIGHT }, WORKSHEET);
  expect(lines.slice(1).map((line) => line.split(',', 5).join())).toEqual([
    'Teilnehmer/in8,Bo Wu,,Rot,7.5',
    'Teilnehmer/in9,Cy Day,,Rot,7.5',
  ]);
});

test('a Moodle assignment with a scale gets no file', async () => {
  const roster = 'Identifier,Full name,Grade,Scale,Last modified (grade)\nParticipant 7,Ann Lee,,"Fail\nPass",-';
  expect(await imported('moodle.csv', { 'Ann Lee.js': RIGHT }, roster)).toEqual([
    expect.stringContaining('has a scale'),
  ]);
});

test("Brightspace's file goes by the roster's ids, and never by the download's", async () => {
  const files = { '12-5 - Ann Lee - Jan 4, 2027 105 AM/a.js': RIGHT };
  const book =
    'OrgDefinedId,Username,Last Name,First Name,HW Points Grade <Numeric MaxPoints:20 Weight:5>,End-of-Line Indicator\n#007,#al,Lee,Ann,,#\n#12,#bw,Wu,Bo,,#';
  expect(await imported('brightspace.csv', files, book)).toEqual([
    'OrgDefinedId,Username,HW Points Grade <Numeric MaxPoints:20 Weight:5>,End-of-Line Indicator',
    '#007,#al,20,#',
  ]);
  expect(
    await imported('brightspace.csv', files, 'name,username\nAnn Lee,al', { points: 4, assignment: 'HW' }),
  ).toEqual(['Username,HW Points Grade,End-of-Line Indicator', 'al,4,#']);
  expect(await imported('brightspace.csv', files)).toHaveLength(1);
});
