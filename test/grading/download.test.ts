import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { grade } from '../../src/grading/grade.ts';
import { RIGHT, WRONG, zipOf } from '../support/classes.ts';
import { cli, file, folder, lacks, problemFile } from '../support/helpers.ts';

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

const MAIN = 'console.log(require("./board.js"))';
const BOARD = 'module.exports = "r"';
const scoresOf = async (path: string, options = {}) =>
  Object.fromEntries((await graded(path, options)).map(({ name, score }) => [name, score]));
const UUID = '3f2b8c1e-7d4a-4e6b-9c0d-1a2b3c4d5e6f';

test.each([
  [
    'students',
    { 'kevin.o/a.js': RIGHT, 'anna.bak/a.js': WRONG, 'cy/Main.class': '', 'dee/node_modules/a.js': RIGHT },
    { 'kevin.o': 100, 'anna.bak': 0, cy: null, dee: null },
  ],
  [
    'students',
    { 'lab_2_20231001_a.js': RIGHT, 'lab_2_20231002_a.js': WRONG },
    { lab_2_20231001_a: 100, lab_2_20231002_a: 0 },
  ],
  ['students', { 'ann_1001_1_a.js': RIGHT, 'bo_1002_1_a.js': WRONG }, { ann_1001_1_a: 100, bo_1002_1_a: 0 }],
  ['students', { 'bo/main.js': MAIN, 'bo/board.js': BOARD }, { bo: 100 }],
  ['students', { 'hw3/ann.js': RIGHT, 'hw3/bo.js': WRONG }, { ann: 100, bo: 0 }],
  ['students', { 'ann.js': RIGHT, 'ann/ann.js': `${RIGHT};` }, { ann: null }],
  [
    'students',
    { 'ann/a.js': RIGHT, 'ann/in_3_1_a.txt': '', 'ann/in_4_2_b.txt': '', 'bo.js': WRONG },
    { ann: 100, bo: 0 },
  ],
  ['single', { 'main.js': MAIN, 'board.js': BOARD }, { 'Bo Wu': 100 }],
  [
    'sections',
    { 'Section 1/ann.js': RIGHT, 'Section 2/ann.js': WRONG, 'Section 2/bo/a.js': RIGHT },
    { 'ann (Section 1)': 100, 'ann (Section 2)': 0, bo: 100 },
  ],
  [
    'sections',
    { 'am/leeann_7_1_a.js': RIGHT, 'am/wubo_8_2_a.js': WRONG, 'pm/Cy_9_assignsubmission_file/a.js': RIGHT },
    { leeann: 100, wubo: 0, Cy: 100 },
  ],
  [
    'canvas',
    {
      'lee_7_1_part-1.js': RIGHT,
      'lee_7_2_part-2.js': `${RIGHT};`,
      'wu_8_3_puzzle-8.js': RIGHT,
      'wu_8_4_puzzle-15.js': `${RIGHT};`,
    },
    { lee: null, wu: null },
  ],
  [
    'canvas',
    { [`lee_7_1_main-${UUID}.js`]: MAIN, 'lee_7_2_board-3.js': BOARD, 'wu_8_3_Main.class': '' },
    { lee: 100, wu: null },
  ],
  ['canvas', { 'lee_7_1_main.js': MAIN.replace('board', 'part-1'), 'lee_7_2_part-1.js': BOARD }, { lee: 100 }],
  [
    'canvas',
    { 'anon_aB3xZ_1_main.js': MAIN, 'anon_aB3xZ_2_board.js': BOARD, 'LATE_anon_12345_3_a.js': WRONG },
    { anon_aB3xZ: 100, anon_12345: 0 },
  ],
  [
    'canvas',
    {
      'sliders_1_104_9007_a.js': RIGHT,
      'sliders_2_105_9008_a.js': WRONG,
      'lee_7_109_8_puzzle.js': RIGHT,
      'cy.js': WRONG,
    },
    { sliders_1: 100, sliders_2: 0, lee: 100, cy: 0 },
  ],
  [
    'moodle-teams',
    { 'Sliders_7_assignsubmission_file/a.js': RIGHT, 'Default team_assignsubmission_file/a.js': WRONG },
    { Sliders: 100, 'Default team': 0 },
  ],
  [
    'brightspace',
    {
      '1-5 - Ann Lee - Jan 4, 2027 1205 AM/a.js': WRONG,
      '1-5 - Ann Lee - Jan 4, 2027 105 AM - a.js': RIGHT,
      'index.html': '',
    },
    { 'Ann Lee': 100 },
  ],
  [
    'brightspace',
    {
      '1-5 - Ann - 4 janv 2027 1205/a.js': RIGHT,
      '2-5 - Bo - 4 veljača 2027 1205/a.js': RIGHT,
      '2-5 - Bo - 5 veljača 2027 1205/a.js': WRONG,
    },
    { Ann: 100, Bo: null },
  ],
])('the layout is %s for %j', async (layout, files, scores) => {
  const { report } = await grade(file('Bo Wu.zip', await zipOf(files)), { out: folder(), problem: problemFile() });
  expect([report.layout, Object.fromEntries(report.submissions.map(({ name, score }) => [name, score]))]).toEqual([
    layout,
    scores,
  ]);
});

test('an unclear folder is refused, and settled by the roster or the option', async () => {
  const path = file('x.zip', await zipOf({ 'monday/ann.js': RIGHT, 'monday/bo.js': WRONG }));
  await expect(graded(path)).rejects.toThrow('options.layout = "sections"');
  expect(await scoresOf(path, { layout: 'sections' })).toEqual({ ann: 100, bo: 0 });
  expect(await scoresOf(path, { roster: file('r.csv', 'Ann\nBo') })).toEqual({ Ann: 100, Bo: 0 });
  expect(Object.keys(await scoresOf(path, { layout: 'students' }))).toEqual(['monday']);
  await expect(graded(path, { layout: 'canvas' })).rejects.toThrow('is named as in a canvas download');
  await expect(graded(file('late.zip', await zipOf({ 'main.js': RIGHT })))).rejects.toThrow('does not say whose');
});

test("a late student's own zip is never taken for a class", async () => {
  const zip = async (name: string, files) => file(name, await zipOf(files));
  const unclear = { 'main.js': MAIN, 'board.js': BOARD, 'x.txt': '', 'y.txt': '' };
  await expect(graded(await zip('bo.zip', unclear))).rejects.toThrow('options.layout = "single"');
  expect(await scoresOf(await zip('bo.zip', unclear), { layout: 'single' })).toEqual({ bo: 100 });
  const roster = file('r.csv', 'Bo');
  expect(await scoresOf(await zip('bo.zip', { 'x.js': RIGHT, 'y.txt': '' }), { roster })).toEqual({ Bo: 100 });
  const named = { 'ann_puzzle.js': RIGHT, 'bo_puzzle.js': WRONG };
  expect(await scoresOf(await zip('cs101.zip', named))).toEqual({ ann_puzzle: 100, bo_puzzle: 0 });
});

test('what is part of no row is listed, with the reason', async () => {
  const root = folder({
    'ann.js': RIGHT,
    'ann.js~': WRONG,
    'README.md': '',
    '.bo/a.js': RIGHT,
    'node_modules/a.js': '',
    'r.csv': 'Ann',
  });
  mkdirSync(join(root, 'cy'));
  const { stdout } = await cli(['grade', '.', '--out', 'out', '--roster', 'r.csv', '-p', problemFile()], { cwd: root });
  const report = JSON.parse(readFileSync(join(root, 'out/report.json'), 'utf8'));
  expect(report.submissions.map(({ name }) => name)).toEqual(['Ann', 'cy']);
  const reasons = Object.fromEntries(report.leftOut.map(({ path, reason }) => [path, reason]));
  expect(reasons).toEqual({
    'ann.js~': 'litter',
    'README.md': 'description',
    '.bo': 'litter',
    node_modules: 'litter',
    'r.csv': 'own-file',
  });
  for (const text of [stdout, readFileSync(join(root, 'out/index.html'), 'utf8')])
    expect(text).toMatch(/Left out.*ann\.js~/s);
});

test('names that are not UTF-8, and a virtual environment, block nobody', async () => {
  const root = folder({ 'ann/a.js': RIGHT, 'ann/my-env/pyvenv.cfg': '', 'ann/my-env/bin/b.js': `${RIGHT};` });
  symlinkSync('/usr/lib/x.py', join(root, 'ann/my-env/bin/x.py'));
  for (const [name, text] of [
    ['ann/r\xe9sum\xe9.pdf', ''],
    ['Jos\xe9.js', RIGHT],
    ['Jos\xe8.js', WRONG],
  ])
    writeFileSync(Buffer.from(`${root}/${name}`, 'latin1'), text);
  expect(await scoresOf(root)).toEqual({ ann: 100, José: 100, Josè: 0 });
});

test('a zero is given only where the work cannot be in a file that stays closed', async () => {
  const path = folder({
    'helper/code.rar': 'Rar!',
    'helper/a.js': WRONG,
    'right/old.7z': '7z',
    'right/a.js': RIGHT,
    'data/table.gz': '',
    'data/a.js': `${WRONG} // table.gz`,
    'script/run.sh': '#!/bin/sh\nexit 1',
    'script/code.docx': 'PK',
    'blank/a.js': '\n',
    'blank/code.pdf': '%PDF',
    'report/a.js': WRONG,
    'report/report.pdf': '%PDF',
  });
  const others = { right: 100, data: 0, script: null, blank: null, report: 0 };
  expect(await scoresOf(path)).toEqual({ helper: null, ...others });
  expect(await scoresOf(path, { entry: ['helper=a.js'] })).toEqual({ helper: 0, ...others });
});

test.skipIf(lacks('python3'))('the summary names each missing module once, with who needs it', async () => {
  const path = folder({ 'ann.py': 'import heapq, absent_a, absent_b', 'bo.py': 'import absent_a', 'cy.js': WRONG });
  const { stdout } = await cli(['grade', path, '--out', folder(), '-p', problemFile()]);
  expect(stdout.split('\n').filter((line) => line.includes('absent'))).toEqual([
    expect.stringMatching(/absent_a \(Python\), for ann; bo\. .*pip install absent_a$/),
    expect.stringMatching(/absent_b \(Python\), for ann\. /),
  ]);
});

test('empty files, and the members of a team, are no copies', async () => {
  const results = await graded(folder({ 'ann.js': '', 'bo.js': '\n', 'Team 1/a.js': RIGHT }), {
    roster: file('r.csv', 'name,team\nAnn,\nBo,\nCy,Team 1\nDee,Team 1'),
  });
  expect(results.map(({ name, student }) => [name, student?.sameAs])).toEqual(
    ['Ann', 'Bo', 'Cy', 'Dee'].map((name) => [name, undefined]),
  );
});
