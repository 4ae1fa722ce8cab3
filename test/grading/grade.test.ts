import { existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { grade } from '../../src/grading/grade.ts';
import { reportSchema } from '../../src/results/report-schema.ts';
import { gradesIn, RIGHT, scoresIn, slowClass, WRONG } from '../support/classes.ts';
import { CLI, cli, file, folder, ONE_MOVE, problemFile, until } from '../support/helpers.ts';

const reportIn = (out: string) => JSON.parse(readFileSync(join(out, 'report.json'), 'utf8'));
const judgedSoFar = (out: string) => (existsSync(join(out, 'results')) ? readdirSync(join(out, 'results')).length : 0);

test('every student gets a row, and a JE or an unclear entry is never a zero', async () => {
  const out = folder();
  const path = folder({
    'a.js': RIGHT,
    '=1+1<b>.js': ` ${RIGHT}\r\n`,
    'c.js': ')(',
    'd.c': 'int main() {}',
    'e/one.js': RIGHT,
    'e/two.js': `${RIGHT}\n// Another way.`,
  });
  const env = { TILEJUDGE_LANGUAGES: file('l.json', '{"c":{"tool":{"names":["no-such-compiler"]}}}') };
  const words = ['grade', path, '--out', out, '-p', problemFile()];
  const { exitCode, stdout } = await cli(words, { env });
  expect(gradesIn(out).map(({ student, score, verdict, same_as }) => [student, score, verdict, same_as])).toEqual([
    ["'=1+1<b>", '100', 'AC', 'a'],
    ['a', '100', 'AC', "'=1+1<b>"],
    ['c', '0', 'CE', ''],
    ['d', '', 'JE', ''],
    ['e', '', 'SKIP', ''],
  ]);
  expect([exitCode, stdout]).toEqual([
    3,
    expect.stringMatching(/d: JE: .*no-such-compiler.*\n.*e: .*one.js, two.js.*--entry e=FILE/),
  ]);
  expect(new Ajv({ allowUnionTypes: true }).validate(reportSchema, reportIn(out))).toBe(true);
  expect(readdirSync(join(out, 'feedback')).join(' ')).toMatch(/^_1_1_b__\w{6}\.html a\.html c\.html d\.html e\.html$/);
  expect((await cli([...words, '--entry', 'e=one.js'], { env })).stdout).toContain('e: no score -> 100');
});

test('each folder keeps its own secret seed, and an appeal needs the folder alone', async () => {
  const problem = problemFile({ groups: [{ name: 'g', points: 5, boards: [{ kind: 'random', count: 2 }] }] });
  const [path, out, other] = [folder({ 'a.js': WRONG }), folder(), folder()];
  const seeds = [];
  for (const target of [out, other, out])
    seeds.push((await grade(path, { out: target, problem, timeLimit: 7 })).report.seed);
  expect([seeds[0] === seeds[1], seeds[0] === seeds[2], seeds[0].length]).toEqual([false, true, 32]);
  expect(readFileSync(join(out, 'feedback/a.html'), 'utf8')).not.toContain(seeds[0]);
  rmSync(path, { recursive: true });
  rmSync(problem);
  renameSync(out, `${out}-moved`);
  const [again] = JSON.parse((await cli(['appeal', `${out}-moved`, 'a', '--json'])).stdout).submissions;
  expect(again).toMatchObject({
    timeLimitMs: 7000,
    tests: [{ evidence: reportIn(`${out}-moved`).submissions[0].tests[0].evidence }, {}],
  });
});

test('a rerun judges only what changed, and says whose score did', async () => {
  const [path, out] = [folder({ 'a.js': RIGHT, 'b.js': WRONG }), folder()];
  const worth = (points: number, boards = [ONE_MOVE]) =>
    problemFile({ groups: [{ name: 'all', points, boards: [{ kind: 'fixed', boards }] }] });
  const run = (options = {}) => grade(path, { out, problem: worth(100), ...options });
  expect(await run()).toMatchObject({ judged: 2, changes: undefined });
  expect(await run()).toMatchObject({ judged: 0, changes: [] });
  writeFileSync(join(path, 'b.js'), `${RIGHT};`);
  expect(await run()).toMatchObject({ judged: 1, changes: [{ name: 'b', before: 0, after: 100 }] });
  expect(await run({ problem: worth(7) })).toMatchObject({ judged: 0, changes: [{ after: 7 }, { after: 7 }] });
  expect(await run({ timeLimit: 9 })).toMatchObject({ judged: 2 });
  expect(await run({ problem: worth(100, [ONE_MOVE, ONE_MOVE]) })).toMatchObject({ judged: 2 });
});

test.each(['SIGINT', 'SIGKILL'] as const)('after %s the same command goes on to the same grades', async (signal) => {
  const [{ path, scores }, out] = [slowClass(9), folder()];
  const words = ['grade', path, '--out', out, '-p', problemFile(), '--jobs', '1'];
  const first = cli(words);
  await until(() => judgedSoFar(out) >= 3);
  first.kill(signal);
  expect((await first).exitCode).toBe(signal === 'SIGINT' ? 130 : undefined);
  expect((await cli(words)).stdout).toMatch(/9 students, [1-7] judged/);
  expect(scoresIn(out)).toEqual(scores);
});

test('after a full disk the same command goes on to the same grades', async () => {
  const [{ path, scores }, disk, copy] = [slowClass(12, 0), folder(), folder()];
  const command = '"$1" "$2" grade "$3" -p "$4" --out "$0/out" --isolation landlock';
  const script = `mount -t tmpfs -o size=96k none "$0" && ${command}; echo "exit $?"; mount -o remount,size=9m "$0" && ${command} && cp "$0/out/grades.csv" "$5"`;
  const { stdout, stderr } = await execa('unshare', [
    '-rm',
    'sh',
    '-c',
    script,
    disk,
    process.execPath,
    CLI,
    path,
    problemFile(),
    copy,
  ]);
  expect([stdout, stderr]).toEqual([
    expect.stringMatching(/^exit 3\n.*12 students, \d judged/),
    expect.stringContaining('no space left'),
  ]);
  expect(scoresIn(copy)).toEqual(scores);
});

test("it refuses a folder that holds someone else's files, another problem's grades, or another run", async () => {
  const [{ path }, out, problem] = [slowClass(6, 1.5), folder(), problemFile()];
  await expect(grade(path, { out: folder({ 'thesis.txt': '' }), problem })).rejects.toThrow(
    'holds other files, such as thesis.txt',
  );
  const first = cli(['grade', path, '--out', out, '-p', problem, '--jobs', '1']);
  await until(() => existsSync(join(out, 'grading.json')));
  await expect(grade(path, { out, problem })).rejects.toThrow('Another run is using');
  expect((await first).exitCode).toBe(0);
  await expect(grade(path, { out, problem: 'eight' })).rejects.toThrow('holds grades for "own"');
  const roster = file('roster.csv', 'x\ny\nz');
  await expect(grade(folder({ x: '', y: '', z: '' }), { out, roster })).rejects.toThrow('another class');
});
