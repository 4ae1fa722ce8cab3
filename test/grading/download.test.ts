import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { grade } from '../../src/grading/grade.ts';
import { parseRoster } from '../../src/grading/roster.ts';
import { RIGHT, WRONG, zipOf } from '../support/classes.ts';
import { file, folder, problemFile } from '../support/helpers.ts';

async function graded(path: string, options = {}) {
  return (await grade(path, { out: folder(), problem: problemFile(), ...options })).report.submissions;
}
const rows = async (files: Record<string, string | Buffer>, options = {}) =>
  (await graded(file('download.zip', await zipOf(files)), options)).map(({ name, score, student }) => [
    name,
    score,
    student?.id,
  ]);

test('a file, a folder or an archive for each student, in a wrapper, with litter', async () => {
  const { stdout: tarball } = await execa('tar', ['cz', '.'], {
    cwd: folder({ 'src/a.js': RIGHT }),
    encoding: 'buffer',
    stripFinalNewline: false,
  });
  const files = {
    'hw/a.js': RIGHT,
    'hw/b/attempt 9/x.js': RIGHT,
    'hw/b/attempt 10/x.js': WRONG,
    'hw/c.zip': await zipOf({ 'c/in.zip': await zipOf({ 'x.js': RIGHT }) }),
    'hw/d.tar.gz': Buffer.from(tarball),
    'hw/李 雷.js': RIGHT,
    '__MACOSX/hw/._a.js': '',
    'hw/.DS_Store': '',
  };
  expect((await rows(files)).map((row) => row.slice(0, 2))).toEqual([
    ['a', 100],
    ['b', 0],
    ['c', 100],
    ['d', 100],
    ['李 雷', 100],
  ]);
});

test('Canvas: several files, renamed resubmissions, late marks and namesakes', async () => {
  const files = {
    'doejo_11_501_main-2.js': 'console.log(require("./move.js"))',
    'doejo_11_502_move-1.js': 'module.exports = "r"',
    'doejo_LATE_12_400_a.js': RIGHT,
    'doejo_LATE_12_600_a-1.js': WRONG,
    'roeal_13_text.html': '<p>see mail</p>',
  };
  const results = await graded(folder(files));
  expect(results.map(({ name, score, student }) => [name, score, student?.late])).toEqual([
    ['doejo (11)', 100, undefined],
    ['doejo (12)', 0, true],
    ['roeal', null, undefined],
  ]);
});

test('Moodle, in folders or flat', async () => {
  const files = {
    'Zoë Ö_7_assignsubmission_file_/a.js': RIGHT,
    'Al B_8_assignsubmission_file/src/a.js': WRONG,
    'Cy D_9_assignsubmission_file_my_a.js': RIGHT,
  };
  expect(await rows(files)).toEqual([
    ['Al B', 0, '8'],
    ['Cy D', 100, '9'],
    ['Zoë Ö', 100, '7'],
  ]);
});

test('Blackboard: the last attempt counts, and the receipt gives the name', async () => {
  const files = {
    'HW_1_j_doe_attempt_2026-01-02-10-00-00_old name.js': WRONG,
    'HW_1_j_doe_attempt_2026-01-03-09-00-00_a.js': RIGHT,
    'HW_1_j_doe_attempt_2026-01-03-09-00-00.txt': 'Name: Jo Doe (j_doe)\r\n',
    'HW_1_roe_attempt_2026-01-02-10-00-00_a.js': WRONG,
  };
  expect(await rows(files)).toEqual([
    ['Jo Doe', 100, 'j_doe'],
    ['roe', 0, 'roe'],
  ]);
});

test('Gradescope: each member of a group gets a row', async () => {
  const index =
    "---\nsubmission_5:\n  :submitters:\n  - :name: A\n    :sid: '007'\n  - :name: B\n    :sid:\n  :created_at: 2026-01-01 00:00:00.0 Z\n";
  expect(
    await rows({
      'assignment_1_export/submission_metadata.yml': index,
      'assignment_1_export/submission_5/a.js': RIGHT,
    }),
  ).toEqual([
    ['A', 100, '007'],
    ['B', 100, undefined],
  ]);
});

test("a bad archive affects that student's row alone, with the cause", async () => {
  const nest = async (depth: number): Promise<Buffer> =>
    zipOf(depth ? { 'in.zip': await nest(depth - 1) } : { 'a.js': RIGHT });
  const good = await zipOf({ 'xx/a.js': RIGHT });
  const root = folder({
    'corrupt.zip': good.subarray(0, 60),
    'deep.zip': await nest(4),
    'escape.zip': Buffer.from(good.toString('latin1').replaceAll('xx/', '../'), 'latin1'),
    'fine.zip': good,
    'huge.zip': await zipOf({ 'a.js': Buffer.alloc(65 << 20) }),
    'inflates.tgz': gzipSync(Buffer.alloc(65 << 20)),
    'link/a.js': RIGHT,
    'many.zip': await zipOf(Object.fromEntries(Array.from({ length: 2001 }, (_, index) => [`${index}.txt`, '']))),
    'other.rar': 'Rar!',
  });
  symlinkSync(file('canary', 'secret'), join(root, 'link/b.js'));
  const causes = [
    'cannot be read',
    'nested',
    'leads outside',
    undefined,
    'larger than 64 MB',
    'cannot be read',
    'is a link',
    'more than 2,000 files',
    'holds no program',
  ];
  expect((await graded(root)).map(({ score, message }) => [score, message])).toEqual(
    causes.map((cause) => (cause ? [null, expect.stringContaining(cause)] : [100, undefined])),
  );
});

describe('a roster', () => {
  test.each([
    'name,id\nJo Doe,11\nZoë Ö,12\n',
    '\ufeffClass list, spring\r\n\r\nID;Last Name;First name\r\n11;Doe;Jo\r\n;;\r\n12;Ö;Zoë\r\n',
    'sep=\t\nSTUDENT\tStudent ID\n    Points Possible\t\n"Jo Doe"\t11.0\nZoë  Ö\t12',
    'Identifier,"Full name"\n"Participant 11","Jo Doe"\n"Participant 12","Zoë Ö"',
  ])('is read from %j', (text) => {
    expect(parseRoster(text.replace('\ufeff', ''), 'r.csv').map(({ name, ids }) => [name, ids[0]])).toEqual([
      ['Jo Doe', '11'],
      ['Zoë Ö', '12'],
    ]);
  });

  test.each([
    ['a;1\nb;2', 'no heading'],
    ['name\nZo\ufffd', 'CSV UTF-8'],
    ['name,id\n', 'no student'],
  ])('%j is refused with the cause', (text, cause) => {
    expect(() => parseRoster(text, 'r.csv')).toThrow(cause);
  });

  test('adds those who sent nothing, and fills the import files', async () => {
    const out = folder();
    const roster = file('r.csv', 'Student,ID\n"Doe, Jo",11\n"Doe, Jo",12\n"Müller, Al",13\n');
    expect(await rows({ 'doejo_12_1_a.js': RIGHT, 'mulleral_13_2_a.js': WRONG }, { roster, out })).toEqual([
      ['Doe, Jo (11)', null, '11'],
      ['Doe, Jo (12)', 100, '12'],
      ['Müller, Al', 0, '13'],
    ]);
    expect(readFileSync(join(out, 'canvas.csv'), 'utf8')).toBe(
      'Student,ID,Section,own\nPoints Possible,,,100\n"Doe, Jo",12,,100\n"Müller, Al",13,,0\n',
    );
    expect(await rows({ 'doejo_12_1_a.js': RIGHT }, { out })).toHaveLength(3);
    expect(await rows({ 'Al Muller.js': RIGHT, 'x.js': RIGHT }, { roster })).toEqual([
      ['Doe, Jo (11)', null, '11'],
      ['Doe, Jo (12)', null, '12'],
      ['Müller, Al', 100, '13'],
      ['x', 100, undefined],
    ]);
  });
});
