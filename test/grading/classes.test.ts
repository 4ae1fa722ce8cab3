// Generated classes, rosters and sequences of runs, against a model of who last sent what.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { adjust } from '../../src/grading/adjust.ts';
import { grade } from '../../src/grading/grade.ts';
import { zipOf } from '../support/classes.ts';
import { file, folder, problemFile } from '../support/helpers.ts';

/** Each board is a group worth a power of two, so a program can be given any score, and its score tells which it is. */
const BOARDS = {
  '1 2 3 4 5 6 7 x 8': 'r',
  '1 2 3 4 5 x 7 8 6': 'd',
  '1 2 3 4 5 6 x 7 8': 'rr',
  '1 2 x 4 5 3 7 8 6': 'dd',
};
const groups = Object.keys(BOARDS).map((board, bit) => ({
  name: `g${bit}`,
  points: 2 ** bit,
  boards: [{ kind: 'fixed', boards: [board] }],
}));
const FULL = 15;

function scoring(score: number) {
  const known = Object.entries(BOARDS).filter((_, bit) => score & (2 ** bit));
  return `#!/bin/sh\nread board\ncase "$board" in ${known.map(([board, moves]) => `"${board}") echo ${moves};;`).join(' ')} *) echo l;; esac\n`;
}

const NAMES = [
  ['Ann', 'Lee'],
  ['Ann', 'Lee'],
  ['Lee', 'Ann'],
  ['Bo', 'Wu'],
  ['Zoë', 'Ö'],
  ['Kevin', 'O'],
  ['雷', '李'],
  ['Cy', 'Day'],
];
const SIZE = 5;
/** Every kind of id is drawn from the same few numbers, so any mix-up of kinds finds a wrong student. */
const anyIds = fc.shuffledSubarray([1001, 1002, 1003, 1004, 1005], { minLength: SIZE });
const anyPeople = fc
  .tuple(fc.shuffledSubarray(NAMES, { minLength: SIZE, maxLength: SIZE }), anyIds, anyIds)
  .map(([names, numbers, ids]) =>
    names.map(([first, last], index) => ({
      first,
      last,
      name: `${first} ${last}`,
      number: `${numbers[index]}`,
      id: `${ids[index]}`,
      email: `u${index}@example.org`,
    })),
  );

const PATHS = {
  students: ({ first, last, number }) => `${number}_${first}.${last}/solve`,
  canvas: ({ first, last, id }, run) => `${`${last}${first}`.toLowerCase()}_${id}_${run}${id}_solve`,
  moodle: ({ name, id }) => `${name}_${id}_assignsubmission_file/solve`,
  brightspace: ({ name, id }, run) => `${id}-7 - ${name} - Jan ${run}, 2027 205 PM/solve`,
};

/** Each gradebook is out of 30. */
const ROSTERS = {
  list: (people) => [['name', 'id', 'email'], ...people.map(({ name, number, email }) => [name, number, email])],
  canvas: (people) => [
    ['Student', 'ID', 'SIS User ID', 'SIS Login ID', 'Section', 'HW (1)'],
    ['Points Possible', '', '', '', '', '30'],
    ...people.map(({ first, last, id, number, email }) => [`${last}, ${first}`, id, number, email, 'A', '']),
  ],
  moodle: (people) => [
    ['Identifier', 'Full name', 'ID number', 'Grade', 'Maximum grade', 'Last modified (grade)'],
    ...people.map(({ name, id, number }) => [`Participant ${id}`, name, number, '', '30.00', '-']),
  ],
  brightspace: (people) => [
    ['OrgDefinedId', 'First Name', 'Last Name', 'HW Points Grade <Numeric MaxPoints:30>', 'End-of-Line Indicator'],
    ...people.map(({ first, last, number }) => [`#${number}`, first, last, '', '#']),
  ],
};

/** Whom the course system would give each imported grade to, and the grade. */
function importsIn(out: string, people) {
  const rowsOf = (name: string, skipped: number): string[][] =>
    existsSync(join(out, name)) ? parse(readFileSync(join(out, name))).slice(skipped) : [];
  const first = (test) => people.findIndex(test);
  return [
    ...rowsOf('canvas.csv', 2).map((row) => [
      first(({ id, name }) => (row[1] ? id === row[1] : name === row[0])),
      Number(row.at(-1)),
    ]),
    ...rowsOf('moodle.csv', 1).map((row) => [first(({ id }) => row[0] === `Participant ${id}`), Number(row[3])]),
    ...rowsOf('brightspace.csv', 1).map((row) => [
      first(({ number }) => row[0].replace('#', '') === number),
      Number(row[1]),
    ]),
  ];
}

const anyStep = fc.record({
  senders: fc.subarray([...Array(SIZE).keys()], { minLength: 1 }),
  isZip: fc.boolean(),
  isSealed: fc.boolean(),
  action: fc.constantFrom('grade', 'grade', 'grade', 'interrupt', 'remove'),
});

test('no grade goes to the wrong student, is lost, or is stale', { timeout: 300_000 }, () =>
  fc.assert(
    fc.property(
      anyPeople,
      fc.constantFrom(...Object.keys(PATHS)),
      fc.constantFrom('none', 'list', 'own'),
      fc.array(anyStep, { minLength: 2, maxLength: 3 }),
      async (people, layout, rosterKind, steps) => {
        const [out, problem] = [folder(), problemFile({ groups })];
        const table =
          ROSTERS[rosterKind === 'own' ? (layout === 'students' ? 'canvas' : layout) : rosterKind]?.(people);
        /** By person: the score of what they last sent, or null if it cannot be judged. */
        const latest = new Map<number, number | null>();
        const removed = new Set<number>();
        let nextScore = 1;
        for (const [index, { senders, isZip, isSealed, action }] of steps.entries()) {
          const isFirst = index === 0;
          const sent = new Map(senders.map((who) => [who, nextScore++ % FULL]));
          const files = { '.DS_Store': '' };
          for (const [who, score] of sent) files[PATHS[layout](people[who], index + 1)] = scoring(score);
          if (isSealed)
            files[
              PATHS[layout](people[senders[0]], index + 1)
                .replace(/(\d)_solve$/, '$10_solve')
                .replace(/solve$/, 'real.rar')
            ] = 'Rar!';
          const path = isZip ? file('submissions.zip', await zipOf(files)) : folder(files);
          if (action === 'interrupt' && latest.size > removed.size) {
            const stop = new AbortController();
            await expect(
              grade(path, { out, seed: 'other', signal: stop.signal, onProgress: () => stop.abort() }),
            ).rejects.toThrow();
            continue;
          }
          const settings = isFirst ? { problem, points: 30, roster: table && file('r.csv', stringify(table)) } : {};
          let { report } = await grade(path, { out, ...settings });
          expect([report.layout, report.leftOut]).toEqual([
            layout,
            expect.arrayContaining([{ path: '.DS_Store', reason: 'litter' }]),
          ]);
          for (const [who, score] of sent) latest.set(who, isSealed && who === senders[0] ? null : score);
          const victim = senders.at(-1) as number;
          const row = report.submissions.find(({ score }) => score !== null && score === latest.get(victim));
          if (action === 'remove' && row && !removed.has(victim)) {
            ({ report } = await adjust(out, row.name, { remove: true }));
            removed.add(victim);
          }

          const expected = [...latest].filter(([who]) => !removed.has(who));
          const rows = report.submissions.filter(({ student }) => student?.submission);
          expect(rows.map(({ score }) => score).sort()).toEqual(expected.map(([, score]) => score).sort());
          expect(new Set(report.submissions.map(({ name }) => name)).size).toBe(report.submissions.length);
          expect(readdirSync(join(out, 'feedback')).sort()).toEqual(
            report.submissions.map(({ student }) => `${student?.key}.html`).sort(),
          );
          for (const { score, student } of rows.filter((one) => one.score !== null && one.student?.email))
            expect(latest.get(people.findIndex(({ email }) => email === student?.email))).toBe(score);
          // A file that is named by a number and a name gives Canvas nothing to go by.
          const grades = importsIn(out, people).filter(([who]) => who >= 0 || table || layout !== 'students');
          for (const [who, points] of grades)
            expect([removed.has(who), points]).toEqual([false, 2 * (latest.get(who) ?? Number.NaN)]);
          // Where ids of one kind are on both sides, or no roster raises a doubt, every grade is imported.
          const isCertain =
            rosterKind === 'own' ? layout !== 'brightspace' : !table && ['canvas', 'moodle'].includes(layout);
          if (isCertain) expect(grades).toHaveLength(expected.filter(([, score]) => score !== null).length);
        }
      },
    ),
    { numRuns: Number(process.env.CLASS_RUNS ?? 20), endOnFailure: true },
  ),
);
