// What users stored with a released version must open in every later one. version-1/ is as commit 9f20e51 wrote or read
// it, and is never edited: a new format version gets a folder of its own.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { beforeEach, describe, expect, test } from 'vitest';
import { forStudent } from '../../src/results/for-student.ts';
import { openReport } from '../../src/results/report.ts';
import { reportSchema } from '../../src/results/report-schema.ts';
import { loadLanguages } from '../../src/submission/languages.ts';
import { scoresIn } from '../support/classes.ts';
import { cli, file, folder, ONE_MOVE } from '../support/helpers.ts';

describe('format version 1', () => {
  let cwd: string;
  beforeEach(() => {
    cwd = folder();
    cpSync(join(import.meta.dirname, 'version-1'), cwd, { recursive: true });
  });
  const json = (path: string) => JSON.parse(readFileSync(join(cwd, path), 'utf8'));
  async function run(words: string[], env = {}) {
    const { exitCode, stdout, stderr } = await cli([...words, '--json'], { cwd, env });
    expect(stderr).toBe('');
    return { exitCode, report: JSON.parse(stdout) };
  }
  const verdicts = ({ name, verdict, score, tests }) => [name, verdict, score, tests.map((one) => one.verdict).join()];

  test('a problem and a baseline give the same tests, and no regression', async () => {
    const { report } = await run(['judge', 'class/ann.js', '-p', './problem', '--baseline', 'baseline.json']);
    expect(report.testsId).toBe(json('baseline.json').testsId);
    expect(report.submissions).toMatchObject([{ score: 100, timeLimitMs: 5000, comparison: { newlyFailing: [] } }]);
  });

  test('a report on a bundled problem is still a baseline', async () => {
    const words = ['judge', 'class/bo.js', '--test', 'edges', '--baseline', 'report.json'];
    const { report } = await run(words);
    expect(report).toMatchObject({ problem: 'eight', seed: '7', testsId: json('report.json').testsId });
    expect(report.submissions[0].comparison).toMatchObject({ newlyFailing: [], newlyPassing: [] });
  });

  test.each(['report.json', 'baseline.json', 'grading/report.json'])('%s fits the schema, and opens whole', (path) => {
    const stored = json(path);
    expect(new Ajv({ allowUnionTypes: true }).validate(reportSchema, stored)).toBe(true);
    const report = openReport(stored);
    expect(report).toMatchObject(stored);
    for (const result of report.submissions) {
      const parts = forStudent(report, result).groups.reduce((sum, { score }) => sum + (score ?? 0), 0);
      expect(parts).toBe(result.score ?? 0);
    }
  });

  test('a grading folder keeps its seed, tests, roster, entries and scores', async () => {
    const [record, tests, before] = ['grading.json', 'tests.json', 'report.json'].map((name) =>
      json(`grading/${name}`),
    );
    const scores = scoresIn(join(cwd, 'grading'));
    expect(scores).toEqual({ ann: '100', bo: '20', cy: '20', dee: '' });
    const { exitCode, report } = await run([
      'grade',
      'class',
      '-p',
      './problem',
      '--out',
      'grading',
      '--time-limit',
      '4',
    ]);
    expect(exitCode).toBe(0);
    expect(report.submissions.map(verdicts)).toEqual(before.submissions.map(verdicts));
    expect(report.submissions.map(({ student }) => student)).toMatchObject(
      before.submissions.map(({ student }) => student),
    );
    expect(json('grading/grading.json')).toMatchObject({ seed: record.seed, settings: { timeLimit: 4 } });
    expect(json('grading/tests.json')).toEqual(tests);
    expect(scoresIn(join(cwd, 'grading'))).toEqual(scores);
  });

  test('a late student joins the class of a grading folder, whose settings hold', async () => {
    const late = file('dee.js', readFileSync(join(cwd, 'class/ann.js')));
    const { report } = await run(['grade', late, '--out', 'grading']);
    expect(scoresIn(join(cwd, 'grading'))).toEqual({ ann: '100', bo: '20', cy: '20', dee: '100' });
    expect(report.submissions.map(({ timeLimitMs }) => timeLimitMs)).toEqual([4000, 4000, 4000, 4000]);
  });

  test('a row can be removed from a grading folder', async () => {
    await run(['adjust', 'grading', 'bo', '--remove']);
    expect(scoresIn(join(cwd, 'grading'))).toEqual({ ann: '100', cy: '20', dee: '' });
  });

  test('an appeal needs only the grading folder', async () => {
    const { report } = await run(['appeal', 'grading', 'cy']);
    expect(report.submissions.map(verdicts)).toEqual([verdicts(json('grading/report.json').submissions[2])]);
    expect(report.submissions[0].timeLimitMs).toBe(4000);
  });

  test('languages.json changes a language, and adds one', async () => {
    const TILEJUDGE_LANGUAGES = join(cwd, 'languages.json');
    expect(await loadLanguages(TILEJUDGE_LANGUAGES)).toContainEqual(
      expect.objectContaining({ id: 'module', family: 'node' }),
    );
    const paths = ['a.mod', 'a.js'].map((name) => file(name, 'console.log("r")'));
    const { report } = await run(['judge', ...paths, '--board', ONE_MOVE], { TILEJUDGE_LANGUAGES });
    expect(report.submissions).toMatchObject([
      { language: 'module', verdict: 'AC' },
      { language: 'javascript', verdict: 'AC', timeLimitMs: 4000 },
    ]);
  });
});
