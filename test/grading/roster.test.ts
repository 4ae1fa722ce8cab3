import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { grade } from '../../src/grading/grade.ts';
import { rosterOf } from '../../src/grading/roster/roster.ts';
import { readRosterTable } from '../../src/grading/roster/table.ts';
import { RIGHT, scoresIn, WRONG, zipOf } from '../support/classes.ts';
import { cli, file, folder, problemFile } from '../support/helpers.ts';

async function entriesIn(content: string | Buffer, name = 'r.csv', encoding?: string) {
  const { entries } = rosterOf(name, await readRosterTable(file(name, content), encoding));
  return entries.map((entry) => `${entry.name}: ${entry.ids[0].kind} ${entry.ids[0].value}`);
}

function workbook(...sheets: (string | number)[][][]) {
  const cell = (value, column: number, row: number) =>
    `<c r="${'ABC'[column]}${row + 1}"${typeof value === 'number' ? `><v>${value}</v>` : ` t="inlineStr"><is><t>${value}</t></is>`}</c>`;
  const relationships = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const each = (write: (number: number) => string) => sheets.map((_, index) => write(index + 1)).join('');
  return zipOf({
    'xl/workbook.xml': `<workbook xmlns:r="${relationships}"><sheets>${each((n) => `<sheet name="S${n}" sheetId="${n}" r:id="r${n}"/>`)}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${each((n) => `<Relationship Id="r${n}" Type="${relationships}/worksheet" Target="worksheets/${n}.xml"/>`)}</Relationships>`,
    ...Object.fromEntries(
      sheets.map((rows, index) => [
        `xl/worksheets/${index + 1}.xml`,
        `<worksheet><sheetData>${rows.map((row, y) => `<row r="${y + 1}">${row.map((value, x) => cell(value, x, y)).join('')}</row>`).join('')}</sheetData></worksheet>`,
      ]),
    ),
  });
}

describe('a roster is read', () => {
  const withKind = (kind: string) => [`Jo Doe: ${kind} 11`, `Zoë Ö: ${kind} 12`];

  test.each([
    ['number', 'name,id\nJo Doe,11\nZoë Ö,12\n'],
    ['number', '\ufeffClass list, spring\r\n\r\nID;Last Name;First name\r\n11;Doe;Jo\r\n;;\r\n12;Ö;Zoë\r\n'],
    ['number', 'sep=\t\nSTUDENT\tStudent ID\n    Points Possible\t\n"Jo Doe"\t11.0\nZoë  Ö\t12'],
    ['number', 'name,id,note\nJo Doe,11,"late, see email;"\nZoë Ö,12,\n'],
    ['number', 'Name;Vorname;Matrikelnummer\nDoe;Jo;11\nÖ;Zoë;12'],
    ['number', 'Nombre,Apellidos,Matrícula\nJo,Doe,11\nZoë,Ö,12'],
    ['number', '序号,学号,姓名\n1,11,Jo Doe\n2,12,Zoë Ö'],
    ['number', 'OrgDefinedId,Last Name,First Name,End-of-Line Indicator\n#11,Doe,Jo,#\n#12,Ö,Zoë,#'],
    [
      'canvas',
      'Student,ID,SIS User ID,Section\n,,,Manual Posting\n  Points Possible,,,\nJo Doe,11,7,A\nZoë Ö,12,8,A\n"Student, Test",9,,A',
    ],
    ['moodle', 'Identifier,"Full name"\n"Participant 11","Jo Doe"\n"Participant 12","Zoë Ö"'],
    ['moodle', 'ID,Vollständiger Name,Status\nTeilnehmer/in11,Jo Doe,\nTeilnehmer/in12,Zoë Ö,'],
    [
      'moodle',
      'Azonosító,Teljes név,Pont,Max,Idő (leadás),Idő (értékelés)\nRésztvevő 11,Jo Doe,,9,-,-\nRésztvevő 12,Zoë Ö,,9,-,-',
    ],
  ])('with ids of the kind %s from %j', async (kind, text) => {
    expect(await entriesIn(text)).toEqual(withKind(kind));
  });

  test('from UTF-16, a named code page, and any sheet of a workbook', async () => {
    const text = 'name\tid\r\nJo Doe\t11\r\nZoë Ö\t12\r\n';
    expect(await entriesIn(Buffer.from(`\ufeff${text}`, 'utf16le'))).toEqual(withKind('number'));
    expect(await entriesIn(Buffer.from(text, 'latin1'), 'r.csv', 'Windows-1252')).toEqual(withKind('number'));
    const book = await workbook([['Notes']], [['Spring'], ['id', 'name'], [11, 'Jo Doe'], [12, 'Zoë Ö']]);
    expect(await entriesIn(book, 'r.xlsx')).toEqual(withKind('number'));
  });

  test.each([
    ['r.csv', 'a;1\nb;2', 'no heading'],
    ['r.csv', Buffer.from('name\nZo\xeb', 'latin1'), 'line 2: this is not UTF-8'],
    ['r.csv', 'name,id\n', 'no student'],
    ['r.csv', '', 'no student'],
    ['r.xlsx', 'name', 'cannot be read as a spreadsheet'],
    ['r.xls', '', 'Save it as .xlsx'],
  ])('or refused with the cause: %s %j', (name, content, cause) =>
    expect(entriesIn(content, name)).rejects.toThrow(cause),
  );
});

/** Beside a student who matches, so that the roster is not refused. */
async function whose(path: string, roster: string, options = {}) {
  const files = {
    [path]: RIGHT,
    [path.includes('assignsub') ? 'Zed Z_99_assignsubmission_file/a.js' : 'zedz.js']: WRONG,
  };
  const last = roster.startsWith('Identifier') ? 'Participant 99,Zed Z' : 'Zed Z';
  const { report } = await grade(folder(files), {
    out: folder(),
    problem: problemFile(),
    roster: file('r.csv', `${roster}\n${last}`),
    ...options,
  });
  const own = report.submissions.filter(({ score }) => score === 100);
  return own.map(({ name, student, diagnostics }) => (student?.isUnmatched ? diagnostics[0].code : name)).join(' and ');
}

const LIST =
  'name,id,email,team\nAnn Lee,1001,al@x.edu,Red\nBo Wu,1002,bw@x.edu,Red\nJo Doe,1003,,Blue\nJo Doe,1004,,\nराम,1,,\nरीमा,2,,';
const CANVAS = 'Student,ID,SIS User ID,Section\n"Lee, Ann",7,8,A\n"Wu, Bo",8,7,A';
const MOODLE =
  'Identifier,Full name,Group\nParticipant 7,Ann Lee,Blue\nParticipant 8,Bo Wu,Red\nParticipant 9,Cy Day,Red';

test.each([
  ['Lee, Ann.js', LIST, 'Ann Lee'],
  ['01002.js', LIST, 'Bo Wu'],
  ['bw/a.js', LIST, 'Bo Wu'],
  ['1004_JoDoe.js', LIST, 'Jo Doe (1004)'],
  ['Red/a.js', LIST, 'Ann Lee and Bo Wu'],
  ['रीमा.js', LIST, 'रीमा'],
  ['Jo Doe.js', LIST, 'namesake'],
  ['1001_Bo Wu.js', LIST, 'clues-differ'],
  ['1009_Bo Wu.js', LIST, 'clues-differ'],
  ['Ann Lee Smith.js', LIST, 'not-on-roster'],
  ['leeann_1002_5_a.js', LIST, 'Ann Lee'],
  ['dayc_1002_5_a.js', LIST, 'not-on-roster'],
  ['Ann Lee_1002_assignsubmission_file/a.js', LIST, 'Ann Lee'],
  ['leeann_7_5_a.js', CANVAS, 'Lee, Ann'],
  ['7.js', CANVAS, 'Wu, Bo'],
  ['leeann_8_5_a.js', CANVAS, 'clues-differ'],
  ['leeann_6_5_a.js', CANVAS, 'clues-differ'],
  ['sliders_3_8_5_a.js', CANVAS, 'Wu, Bo'],
  ['Annie Lee_7_assignsubmission_file/a.js', MOODLE, 'Ann Lee'],
  ['Participant_8_assignsubmission_file/a.js', MOODLE, 'Bo Wu'],
  ['Eve Fox_7_assignsubmission_file/a.js', MOODLE, 'clues-differ'],
  ['Group A-Ann Lee_7_assignsubmission_file/a.js', MOODLE, 'Ann Lee'],
  ['Ann Lee_7_20231001_assignsubmission_file_/a.js', MOODLE, 'Ann Lee'],
  ['1-2 - bw Bo Wu - Sep 20, 2026 1035 PM/a.js', LIST, 'Bo Wu'],
  ['1-2 - 1004 - Jo Doe- 20 September, 2026 1035 PM - a - b.js', LIST, 'Jo Doe (1004)'],
  ['1-2 - al Bo Wu - Sep 20, 2026 1035 PM/a.js', LIST, 'clues-differ'],
  ['7.js', MOODLE, 'not-on-roster'],
])('%s, on the roster %#', async (path, roster, expected) => {
  expect(await whose(path, roster)).toBe(expected);
});

test('a conflict comes first in the summary, stays out of the import files, and can be settled', async () => {
  const out = folder();
  const path = folder({ 'Ann Lee.js': RIGHT, 'al.js': WRONG, 'Bo Wu.js': RIGHT, 'Jo Doe.js': RIGHT });
  const { stdout } = await cli(['grade', path, '--out', out, '-p', problemFile(), '--roster', file('r.csv', LIST)]);
  expect(stdout.split('\n\n')[1]).toMatch(
    /^Not matched.*\n {2}al: Several submissions seem to be from Ann Lee.*\n.*\n.*Jo Doe \(1003\), Jo Doe \(1004\)/,
  );
  const imported = () => readFileSync(join(out, 'canvas.csv'), 'utf8').split('\n').slice(2, -1);
  expect(imported()).toEqual(['Bo Wu,,,100']);
  await cli(['adjust', out, 'al', '--remove']);
  expect(imported()).toEqual(['Ann Lee,,,100', 'Bo Wu,,,100']);
  await cli(['grade', '--out', out, '--match', 'Jo_Doe=1004']);
  expect(scoresIn(out)).toMatchObject({ 'Ann Lee': '100', 'Jo Doe (1003)': '', 'Jo Doe (1004)': '100' });
});

test.each([
  [{ 'xy1.js': RIGHT }, LIST, 'The submissions are from xy1, and it lists Ann Lee'],
  [{ 'anon_aB3xZ_1_a.js': RIGHT }, CANVAS, 'anonymous'],
  [{ 'Ann Lee_70_assignsubmission_file/a.js': RIGHT }, MOODLE, 'their Moodle participant is 7, not 70'],
  [{ 'Team 1_7_assignsubmission_file/a.js': RIGHT }, LIST, 'This is a team'],
])('a roster that matches nobody is an error: %j', async (files, roster, cause) => {
  const grading = grade(folder(files), { out: folder(), problem: problemFile(), roster: file('r.csv', roster) });
  await expect(grading).rejects.toThrow(new RegExp(`matches no submission.*${cause}`));
});

test('names keep their joiners, and namesakes are told apart on every page', async () => {
  const [out, name] = [folder(), 'علي\u200cزاده'];
  await grade(folder({ '1.js': RIGHT, '2.js': RIGHT }), {
    out,
    problem: problemFile(),
    roster: file('r.csv', `name,id\n${name},1\n${name},2`),
  });
  for (const page of ['grades.csv', 'index.html', 'feedback/2.html'])
    expect(readFileSync(join(out, page), 'utf8')).toContain(`${name} (2)`);
});
