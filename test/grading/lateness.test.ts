import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { adjust } from '../../src/grading/adjust.ts';
import { grade } from '../../src/grading/grade.ts';
import { daysBegun, extended, inZone } from '../../src/grading/lateness/deadline.ts';
import { readTime } from '../../src/grading/lateness/read-time.ts';
import { RIGHT, scoresIn } from '../support/classes.ts';
import { cli, file, folder, problemFile } from '../support/helpers.ts';

const DEADLINE = { due: '2027-01-15 23:59', latePenalty: 10, timeZone: 'America/New_York' };

async function graded(names: string[], options = {}, others = {}) {
  const out = folder();
  const files = { ...Object.fromEntries(names.map((name) => [name, RIGHT])), ...others };
  const { report } = await grade(folder(files), { out, problem: problemFile(), ...DEADLINE, ...options });
  return { out, report, scores: report.submissions.map(({ score }) => score) };
}

test.each([
  ['Friday, 5 March 2027, 1:07 PM', '2027-03-05T13:07'],
  ['Friday, March 5, 2027, 12:07\u202fAM', '2027-03-05T00:07'],
  ['Freitag, 5. März 2027, 13:07', '2027-03-05T13:07'],
  ['mardi 5 octobre 2027, 13:07', '2027-10-05T13:07'],
  ['mar, 5 de enero de 2027, 1:07 p. m.', '2027-01-05T13:07'],
  ['sexta, 5 fev 2027, 13:07', '2027-02-05T13:07'],
  ['vrijdag, 5 maart 2027, 13:07 PM', '2027-03-05T13:07'],
  ['пятница, 5 марта 2027, 13:07', '2027-03-05T13:07'],
  ['2027年 03月 5日(金曜日) 13:07', '2027-03-05T13:07'],
  ['2027年03月5日 星期五 下午 1:07', '2027-03-05T13:07'],
  ['Mar 5, 2027 107 PM', '2027-03-05T13:07'],
  ['2027-03-05 13:07:09.938335000 Z', '2027-03-05T13:07:09+00:00'],
  ['2027-03-05T13:07-0800', '2027-03-05T13:07-08:00'],
  ['5.3.2027 13:07', '2027-03-05T13:07'],
  ['3/15/2027 1:07 PM', '2027-03-15T13:07'],
  ['3/5/2027 13:07', undefined],
  ['2027-02-30 13:07', undefined],
  ['2027-03-05 25:07', undefined],
  ['2027-03-05', undefined],
  ['2027-03-05 13:07 PST', undefined],
  ['-', undefined],
])('%s is read as %s', (text, time) => expect(readTime(text)).toBe(time));

test('a time reads the same in each language', async () => {
  const locale = fc.constantFrom(
    'en-US',
    'en-GB',
    'de',
    'fr',
    'es',
    'pt',
    'it',
    'nl',
    'sv',
    'pl',
    'tr',
    'ru',
    'ja',
    'ko',
  );
  const isRead = fc.property(locale, fc.integer({ min: 29e6, max: 31e6 }), (language, minutes) => {
    const date = new Date(minutes * 60_000);
    const text = date.toLocaleString(language, { dateStyle: 'full', timeStyle: 'short', timeZone: 'UTC' });
    expect([text, readTime(text)]).toEqual([text, date.toISOString().slice(0, 16)]);
  });
  await fc.assert(isRead, { seed: 15, numRuns: 300 });
});

test.each([
  ['2027-03-13T23:59:59', 0, 0],
  ['2027-03-14T00:00', 0, 1],
  ['2027-03-14T04:59+00:00', 0, 0],
  // The clocks go forward on the 14th.
  ['2027-03-14T23:59', 0, 1],
  ['2027-03-15T00:00', 0, 2],
  ['2027-03-15T00:00', 1, 1],
  ['2027-03-15T11:59', 1.5, 0],
])('%s with an extension of %d is %d days late', (time, extension, days) => {
  const due = extended(inZone('2027-03-13T23:59', DEADLINE.timeZone), extension);
  expect(daysBegun(due, inZone(time, DEADLINE.timeZone))).toBe(days);
});

test("the download's time counts, in the deadline's zone unless it has its own", async () => {
  const blackboard = [
    'ann_attempt_2027-01-15-23-59-40',
    'bo_attempt_2027-01-16-00-00-01',
    'cy_attempt_2027-03-01-10-00-00',
  ];
  expect((await graded(blackboard.map((name) => `HW_${name}_a.js`))).scores).toEqual([100, 90, 0]);
  const brightspace = ['1-5 - Ann - Jan 15, 2027 1159 PM/a.js', '2-5 - Bo - 17 janvier 2027 0105/a.js'];
  expect((await graded(brightspace)).scores).toEqual([100, 80]);
  const entry = (id: number, time: string) =>
    `submission_${id}:\n  :submitters:\n  - :name: S${id}\n  :created_at: ${time}\n`;
  const index = entry(1, '2027-01-16 04:59:00.000000000 Z') + entry(2, '2027-01-15 21:00:00.000000000 -08:00');
  const { scores } = await graded(['submission_1/a.js', 'submission_2/a.js'], {}, { 'submission_metadata.yml': index });
  expect(scores).toEqual([100, 90]);
});

test("a worksheet gives the times, and Moodle's own extensions", async () => {
  const late = '"Sunday, 17 January 2027, 9:00 AM"';
  const worksheet = `Identifier,Full name,Status,Due date,Grade,Maximum Grade,Last modified (submission),Last modified (grade)
Participant 1,Ann,Submitted for grading - 1 day 9 hours late -  - ,,,100,${late},-
Participant 2,Bo,"Submitted - Extension granted until: Monday, 18 January 2027, 11:59 PM - ",,,100,${late},-
Participant 3,Cy,Submitted,"Saturday, 16 January 2027, 11:59 PM",,100,${late},-
Participant 4,Di,Submitted,,,100,1/2/2027 10:00,-
Participant 5,Ed,No submission,,,100,-,-`;
  const names = ['Ann_1', 'Bo_2', 'Cy_3', 'Di_4'].map((name) => `${name}_assignsubmission_file/a.js`);
  const { scores, report } = await graded(names, { roster: file('w.csv', worksheet) });
  expect(scores).toEqual([80, 100, 90, 100, null]);
  expect(report.warnings).toEqual([expect.stringMatching(/on time: Di\. .*"1\/2\/2027 10:00" is not clear/)]);
});

test("a roster's time is doubted once newer files have come, until the roster is given again", async () => {
  const roster = file('r.csv', 'name,submitted\nAnn,2027-01-16 10:00');
  const { out, scores, report } = await graded(['Ann.js'], { roster });
  expect([scores, report.warnings]).toEqual([[90], []]);
  for (const path of [file('Ann.js', `${RIGHT};`), undefined])
    expect((await grade(path, { out })).report.warnings).toEqual([
      expect.stringContaining('Ann came after the roster'),
    ]);
  expect((await grade(undefined, { out, roster })).report.warnings).toEqual([]);
});

test("Canvas's mark is one day, unless the instructor says more or gives an extension", async () => {
  const names = ['ann_7_1_a.js', 'bo_LATE_8_2_a.js', 'cy_LATE_9_3_a.js', 'di_LATE_10_4_a.js'];
  const { out, scores, report } = await graded(names, { due: undefined });
  expect([scores, report.warnings]).toEqual([[100, 90, 90, 90], []]);
  await adjust(out, 'cy', { daysLate: 3 });
  await adjust(out, 'di', { extension: 1 });
  expect(scoresIn(out)).toEqual({ ann: '100', bo: '90', cy: '70', di: '100' });
  expect((await grade(undefined, { out, forget: ['late-penalty'] })).judged).toBe(0);
  expect(Object.values(scoresIn(out))).toEqual(['100', '100', '100', '100']);
});

test("the machine's zone is stated, and holds when the folder moves to another", async () => {
  const [out, path] = [folder(), folder({ 'HW_ann_attempt_2027-01-16-10-00-00_a.js': RIGHT })];
  const words = [path, '-p', problemFile(), '--due', '2027-01-15 23:59', '--late-penalty', '25'];
  for (const [TZ, given] of [
    ['Asia/Tokyo', words],
    ['UTC', []],
  ] as const) {
    const { stdout } = await cli(['grade', ...given, '--out', out], { env: { TZ } });
    expect(stdout).toContain("Due 2027-01-15 23:59 in Asia/Tokyo (this machine's time zone, assumed); 25% off");
    expect(scoresIn(out)).toEqual({ ann: '75' });
  }
});

test.each([
  [{ due: '2027-01-15' }, 'Give a day and a time'],
  [{ due: '01/02/2027 23:59' }, 'Give a day and a time'],
  [{ timeZone: 'Mars/Olympus' }, 'such as America/New_York'],
])('%o is refused', (options, remedy) => expect(graded(['a.js'], options)).rejects.toThrow(remedy));
