import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { adjust } from '../../src/grading/adjust.ts';
import { grade } from '../../src/grading/grade.ts';
import { RIGHT, scoresIn, unzipped, WRONG, zipOf } from '../support/classes.ts';
import { file, folder, lacks, ONE_MOVE, problemFile } from '../support/helpers.ts';

async function graded(files: Record<string, string | Buffer>, roster?: string, problem = problemFile()) {
  const out = folder();
  await grade(folder(files), { out, problem, roster: roster && file('r.csv', roster) });
  return out;
}

const worksheet = (
  comment: string,
) => `Identifier,Full name,Group,Grade,Maximum Grade,Last modified (grade),Feedback comments
Participant 7,Ann_B Lee,Red,,10,-,"${comment}"
Participant 8,Bo Wu,Red,,10,-,
Participant 9,Cy Day,Blue,,10,-,`;

test("Moodle's zip has the page of each student who has a grade, in a folder that Moodle can read", async () => {
  const out = await graded({
    'Ann_B Lee_7_assignsubmission_file/a.js': RIGHT,
    'Bo Wu_8_assignsubmission_file/a.js': WRONG,
    'Cy Day_9_assignsubmission_file/a.rar': 'Rar!',
  });
  await adjust(out, 'Bo Wu', { comment: 'See me' });
  const files = await unzipped(join(out, 'moodle-feedback.zip'));
  expect(Object.keys(files)).toEqual([
    'Ann B Lee_7_assignsubmission_file/feedback.html',
    'Bo Wu_8_assignsubmission_file/feedback.html',
  ]);
  expect(String(Object.values(files)[1])).toBe(readFileSync(join(out, 'feedback/Bo_Wu_8.html'), 'utf8'));
  expect(existsSync(join(out, 'canvas-feedback.zip'))).toBe(false);
});

test("a team's page goes by the group's number, without a member's own adjustments", async () => {
  const out = await graded({ 'Red_9_assignsubmission_file/a.js': RIGHT, 'Cy Day.js': RIGHT }, worksheet(''));
  const { report } = await adjust(out, 'Ann_B Lee', { add: -20, comment: 'PRIVATE' });
  expect(report.warnings).toEqual([expect.stringContaining('nothing back to Cy Day')]);
  const files = await unzipped(join(out, 'moodle-feedback.zip'));
  expect(Object.keys(files)).toEqual(['Red_9_assignsubmission_file/feedback.html']);
  expect(String(Object.values(files))).not.toMatch(/PRIVATE|Ann_B/);
});

test("the worksheet's comment is HTML, keeps what a person wrote, and replaces our own", async () => {
  const out = await graded(
    { 'Ann_B Lee_7_assignsubmission_file/a.js': RIGHT },
    worksheet('Nice.<br>[tilejudge: 0/100]'),
  );
  const { report } = await adjust(out, '7', { add: 5, comment: 'a<b]\nc' });
  expect(readFileSync(join(out, 'moodle.csv'), 'utf8').split('\n')[1]).toMatch(
    /^Participant 7,Ann_B Lee,Red,10,10,[^,]+,"Nice.<br>\[tilejudge: Accepted, 105\/100\. Judged: 100\/100\. Bonus .*: a&#60;b\)<br>c The grade .* 10\.\]"$/,
  );
  expect(report.warnings).toEqual([expect.stringContaining('Moodle takes no extra credit')]);
});

test.skipIf(lacks('gcc', 'javac', 'python3'))(
  "Canvas's zip has the download's names, and each file still works",
  async () => {
    const notebook = { cells: [{ cell_type: 'code', source: ['print("r")'] }], nbformat: 4 };
    const sources = {
      'ann_LATE_1_11_a-1.py': '#!/usr/bin/env python3\r\nprint("r")\r\n',
      'bo_2_12_a.c': '#include <stdio.h>\nint main() { puts("r"); }',
      'cy_3_13_Main.java': 'class Main { public static void main(String[] a) { System.out.println("r"); } }',
      'di_4_14_a.ipynb': JSON.stringify(notebook),
    };
    const groups = ['open', 'secret'].map((name, index) => ({
      name,
      points: 50,
      hidden: index > 0,
      boards: [{ kind: 'fixed', boards: [index ? '1 2 3 4 5 x 7 8 6' : ONE_MOVE] }],
    }));
    const problem = problemFile({ groups });
    const out = await graded(
      { ...sources, 'bo_2_16_report.pdf': '%PDF', 'ed_5_15_a.zip': await zipOf({ 'a.js': WRONG }) },
      undefined,
      problem,
    );
    for (const name of ['ann', 'bo', 'cy', 'di']) await adjust(out, name, { comment: 'Not C:\\users */\nor C:\\' });
    const { 'ed_5_15_a.zip': inner, ...files } = await unzipped(join(out, 'canvas-feedback.zip'));
    expect(Object.keys(await unzipped(inner))).toEqual(['feedback.html']);
    expect(Object.keys(files)).toEqual(Object.keys(sources));
    expect(String(files['ann_LATE_1_11_a-1.py'])).toMatch(
      /^#!.*\r\n# Feedback on own\r\n# Wrong answer, 50\/100.*print\("r"\)\r\n$/s,
    );
    for (const content of Object.values(files)) expect(String(content)).not.toMatch(/7 8 6|shortest/);
    expect(scoresIn(await graded(files, undefined, problem))).toEqual({ ann: '50', bo: '50', cy: '50', di: '50' });
  },
);
