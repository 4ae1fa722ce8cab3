import { readFileSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { createSync } from 'tar';
import { describe, expect, test } from 'vitest';
import { checkOutput } from '../src/contract/check.ts';
import type { Contract } from '../src/contract/contract.ts';
import { readsFreely } from '../src/contract/contract.ts';
import { hintsFor } from '../src/contract/hints.ts';
import { readInput, writeInput } from '../src/contract/input.ts';
import type { SolvedTask } from '../src/contract/reference.ts';
import { pathOf, referenceOf } from '../src/contract/reference.ts';
import { writeAnswers } from '../src/contract/write-answers.ts';
import { InputError } from '../src/core/errors.ts';
import { arrange } from '../src/grading/download/layout.ts';
import { rosterOf } from '../src/grading/roster/roster.ts';
import { parseTable } from '../src/grading/roster/table.ts';
import { programHints } from '../src/judge/explain.ts';
import { programFinderFor } from '../src/judge/programs.ts';
import type { ListedFile } from '../src/platform/archive.ts';
import { textEntry } from '../src/platform/files.ts';
import { parseDepth } from '../src/problem/boards.ts';
import { wander } from '../src/problem/deep-walk.ts';
import { asProgram } from '../src/problem/parts.ts';
import { bundledProblems, loadProblem } from '../src/problem/problem.ts';
import { Random } from '../src/problem/random.ts';
import { withReferences } from '../src/problem/references.ts';
import { type Board, standardGoal, swapCells, type Task } from '../src/puzzle/board.ts';
import { parseBoard, parseSize } from '../src/puzzle/parse.ts';
import { parseBoards } from '../src/puzzle/parse-list.ts';
import type { TestResult } from '../src/results/report-schema.ts';
import type { Program } from '../src/submission/build.ts';
import { definitionsIn } from '../src/submission/call/definitions.ts';
import { forbiddenImports } from '../src/submission/import-rules.ts';
import { takeIn } from '../src/submission/intake.ts';
import { sourcesOf } from '../src/submission/project.ts';
import { zipOf } from './support/classes.ts';
import { anyBoard, file, folder, independentReplay, problemFile } from './support/helpers.ts';

const PROBLEMS = await Promise.all(bundledProblems().map((name) => loadProblem(name)));
const [eight, princeton] = await Promise.all([loadProblem('eight'), loadProblem('princeton')]);
/** Quadratic work on a long text takes many times this. It is CPU time, so a busy machine does not matter. */
const SLOW_MS = 3000;

/** The result, or undefined for a refusal. Any other error fails the test. */
async function attempt<T>(read: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await read();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

async function expectQuick(label: string, read: () => unknown): Promise<void> {
  const before = process.cpuUsage();
  await attempt(read);
  expect(process.cpuUsage(before).user / 1000, JSON.stringify(label)).toBeLessThan(SLOW_MS);
}

function repeated(fragment: string, length = 1_000_000): string {
  return fragment.repeat(length / fragment.length);
}

function numbered(count: number, line: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => line(index)).join('\n');
}

function soupOf(pieces: readonly string[], maxLength = 30): fc.Arbitrary<string> {
  const piece = fc.oneof(
    { arbitrary: fc.constantFrom(...pieces), weight: 9 },
    fc.string({ unit: 'binary', maxLength: 2 }),
  );
  return fc.array(piece, { maxLength, size: 'max' }).map((parts) => parts.join(''));
}

type Edit = readonly [place: number, removed: number, added: string];

function editsOf(added: fc.Arbitrary<string>): fc.Arbitrary<Edit[]> {
  return fc.array(fc.tuple(fc.noBias(fc.nat(9999)), fc.nat(2), added), { minLength: 1, maxLength: 3 });
}

function edited(original: string, edits: readonly Edit[]): string {
  return edits.reduce((text, [place, removed, added]) => {
    const at = place % (text.length + 1);
    return text.slice(0, at) + added + text.slice(at + removed);
  }, original);
}

function itemOf(path: string, content: Buffer | string = ''): ListedFile {
  return { path, size: Buffer.byteLength(content), isLink: false, read: async () => Buffer.from(content) };
}

const anyGoal = fc.constantFrom('2x2', '2x3', '3x2', '3x3').map((size) => standardGoal(parseSize(size)));
const anyInputFormat = fc.record({
  layout: fc.constantFrom('line', 'grid', 'compact'),
  blank: fc.constantFrom('x', 'X', '0', '_'),
  cases: fc.constantFrom('single', 'until-end', 'counted'),
  blankLines: fc.boolean(),
  sizeLine: fc.boolean(),
  withGoal: fc.boolean(),
  via: fc.constant('stdin'),
});

describe('boards', () => {
  const pieces = [...'0123456789xX_ \n\r\t,[]#-*', '..', '//', '10', '1.0', '3x3', '1 2 3\n', '4 5 6 7 8 x', '1230'];
  const readers: ((text: string) => unknown)[] = [
    parseBoard,
    parseSize,
    parseDepth,
    (text) => parseBoards(text, 'in'),
    (text) => readInput(princeton.input, princeton.goal, text, 'in'),
  ];

  test('any text is read or refused', () =>
    fc.assert(
      fc.property(soupOf(pieces), async (text) => {
        for (const read of readers) await attempt(() => read(text));
      }),
      { numRuns: 1000 },
    ));

  test('a damaged input gives whole boards or a refusal', () =>
    fc.assert(
      fc.property(anyInputFormat, anyGoal, editsOf(soupOf(pieces, 2)), async (format, goal, edits) => {
        const text = edited(writeInput(format, [{ start: goal, goal }]), edits);
        const tasks = (await attempt(() => readInput(format, goal, text, 'in'))) ?? [];
        const boards = (await attempt(() => parseBoards(text, 'in'))) ?? [];
        for (const { rows, columns, tiles } of [...boards, ...tasks.flatMap((task) => [task.start, task.goal])]) {
          expect(tiles.toSorted((a, b) => a - b)).toEqual([...Array(rows * columns).keys()]);
        }
      }),
      { numRuns: 1000 },
    ));

  test('what is written in any format is read back', async () => {
    const boards = anyGoal.chain(({ rows, columns }) =>
      fc.array(anyBoard(rows, columns), { minLength: 1, maxLength: 10 }),
    );
    await fc.assert(
      fc.property(anyInputFormat, boards, (format, starts) => {
        const [goal] = starts;
        const tasks = starts.slice(format.cases === 'single' ? -1 : 0).map((start) => ({ start, goal }));
        expect(readInput(format, goal, writeInput(format, tasks), 'in')).toEqual(tasks);
      }),
      { numRuns: 500 },
    );
  });

  test('a count that looks like a 2x2 board is a count', () => {
    const format = { ...eight.input, cases: 'counted' } as const;
    const tasks = Array<Task>(1023).fill({ start: eight.goal, goal: eight.goal });
    expect(readInput(format, eight.goal, writeInput(format, tasks), 'in')).toHaveLength(1023);
  });

  test.each([' ', '1', '1 ', '\n', '1 2\n', '#A', '[]'])('a long run of %j is quick', async (fragment) => {
    for (const read of readers) await expectQuick(fragment, () => read(`1${repeated(fragment, 200_000)}!`));
  });
});

describe('answers', () => {
  const pieces = [...'udlrUDLR0123 \n\r\0', 'lr', 'ud', 'LR', 'Case 1: ', 'unsolvable', '-1'];

  /** Boards near the goal, which are quick to solve at any size, and unsolvable ones where the format allows. */
  function casesFor(contract: Contract, goal: Board, seed: number): Promise<SolvedTask[]> {
    const random = new Random(String(seed));
    const tasks = Array.from({ length: contract.input.cases === 'single' ? 1 : random.between(1, 3) }, () => {
      const isUnsolvable = contract.output.unsolvable !== null && random.between(0, 4) === 0;
      return { start: wander(random, isUnsolvable ? swapCells(goal, 0, 1) : goal, random.between(0, 6)), goal };
    });
    return withReferences(contract, tasks, { jobs: 1 });
  }

  /** Whether an accepted output is right, by a reading that shares no code with the checker. */
  function isRight({ output: format, rules }: Contract, cases: readonly SolvedTask[], output: string): boolean {
    const solvable = cases.filter((task) => pathOf(task) !== null);
    const parts = format.unsolvable === null ? [output] : output.split(format.unsolvable);
    if (parts.length - 1 !== cases.length - solvable.length) return false;
    const text = parts.join('\n');
    const numbers = (text.match(/\d+/g) ?? []).map(Number);
    if (format.answer === 'count') return numbers.join() === solvable.map((task) => pathOf(task)?.length).join();
    if (format.answer === 'boards') return solvable.every((solved) => isShortestList(solved, numbers));
    const words = text.split(/\s+/).filter((word) => word && [...word].every((move) => format.letters.includes(move)));
    const paths = words.map((word) => [...word].map((move) => 'udlr'[format.letters.indexOf(move)]).join(''));
    const leadsHome = ({ start, goal }: SolvedTask, moves = ''): boolean =>
      independentReplay(start.tiles, start.columns, moves)?.join() === goal.tiles.join();
    for (const solved of solvable) {
      // A solved board's answer may be empty, and so have no word.
      if (pathOf(solved) === '' && !leadsHome(solved, paths[0])) continue;
      const path = paths.shift() ?? '';
      if (!leadsHome(solved, path) || (rules.shortest && path.length !== pathOf(solved)?.length)) return false;
    }
    return paths.length === 0;
  }

  function isShortestList({ start, goal, reference }: SolvedTask, [count, ...numbers]: readonly number[]): boolean {
    const width = 1 + start.tiles.length;
    const boards = Array.from({ length: count + 1 }, (_, at) => numbers.slice(at * width + 1, (at + 1) * width));
    const follows = (tiles: number[], at: number): boolean =>
      [...'udlr'].some((move) => independentReplay(boards[at], start.columns, move)?.join() === tiles.join());
    return (
      count === reference.moves?.length &&
      numbers.length === boards.length * width &&
      boards[0].join() === start.tiles.join() &&
      boards[count].join() === goal.tiles.join() &&
      boards.slice(1).every(follows)
    );
  }

  test.each(PROBLEMS.map(asProgram).filter((problem) => !readsFreely(problem)))(
    '$name accepts the model answer, and nothing that a replay rejects',
    (problem) => {
      const damage = fc.array(editsOf(soupOf(pieces, 1)), { minLength: 10, maxLength: 10 });
      return fc.assert(
        fc.property(fc.nat(), damage, soupOf(pieces), async (seed, editLists, noise) => {
          const cases = await casesFor(problem, problem.goal, seed);
          const model = writeAnswers(problem, cases);
          expect(checkOutput(problem, cases, model).verdict).toBe('AC');
          for (const output of [model, noise, ...editLists.map((edits) => edited(model, edits))]) {
            const check = checkOutput(problem, cases, output);
            expect(check.verdict).not.toBe('JE');
            if (check.verdict === 'AC') expect(isRight(problem, cases, output), JSON.stringify(output)).toBe(true);
            else hintsFor(problem, cases, output, check);
          }
        }),
        { numRuns: 60 },
      );
    },
  );

  test('the model answer is accepted in any format', () => {
    const anyOutputFormat = fc.record({
      answer: fc.constantFrom('moves', 'count', 'count-and-moves', 'boards'),
      letters: fc.constantFrom('udlr', 'NSWE', '^v<>', '0123'),
      unsolvable: fc.constantFrom('unsolvable', '-1', null),
      casePrefix: fc.constantFrom('', 'Case {case}: ', '#{case}:'),
      countPrefix: fc.constantFrom('', 'Moves = '),
      blankLines: fc.boolean(),
    });
    const anyContract = fc.record({ input: anyInputFormat, output: anyOutputFormat, rules: fc.constant(eight.rules) });
    return fc.assert(
      fc.property(anyContract, anyGoal, fc.nat(), async (contract, goal, seed) => {
        const cases = await casesFor(contract, goal, seed);
        expect(checkOutput(contract, cases, writeAnswers(contract, cases))).toMatchObject({ verdict: 'AC' });
      }),
      { numRuns: 500 },
    );
  });

  test.each([
    '\n',
    ' ',
    'lr',
    'l:',
    '[',
    '1 ',
    '1,',
    '1\n',
    'up\n',
    'x',
    'depth ',
    'depth:\n',
    '123456780 ',
    '(1,2)',
    'max ',
  ])('a long run of %j is quick in free text', async (fragment) => {
    const output = `${repeated(fragment, 300_000)}!`;
    const cases = [{ start: swapCells(eight.goal, 7, 8), goal: eight.goal, reference: referenceOf('r') }];
    for (const answer of ['moves', 'count'] as const) {
      const contract = { ...eight, output: { ...eight.output, answer, labels: { count: 'depth' } } };
      await expectQuick(fragment, () => checkOutput(contract, cases, output));
    }
  });

  test.each(['\n', ' ', 'lr', '-1\n', '1 ', 'up '])('a long run of %j is quick', async (fragment) => {
    const output = `${repeated(fragment, 190_000)}!`;
    for (const problem of [eight, princeton]) {
      const cases = [{ start: swapCells(problem.goal, 0, 1), goal: problem.goal, reference: referenceOf(null) }];
      await expectQuick(fragment, () => hintsFor(problem, cases, output, checkOutput(problem, cases, output)));
    }
  });
});

describe('problem files', () => {
  const path = file('problem.json', '');
  const load = (text: string): Promise<unknown> => {
    writeFileSync(path, text);
    return attempt(() => loadProblem(path));
  };
  const anyText = fc.constantFrom(...PROBLEMS.map((problem) => readFileSync(problem.path, 'utf8')));

  test('damaged text is read or refused', () =>
    fc.assert(
      fc.property(anyText, editsOf(soupOf([...'{}[]",:019x-/* '], 2)), async (text, edits) => {
        await load(edited(text, edits));
      }),
      { numRuns: 200 },
    ));

  test('any value in any place is read or refused', () => {
    const anyValue = fc.oneof(fc.jsonValue({ maxDepth: 3 }), fc.constantFrom('2x5', '9..1', 'fixed', 1e9, '->', [[]]));
    return fc.assert(
      fc.property(anyText, fc.noBias(fc.nat(60)), anyValue, async (text, place, replacement) => {
        let seen = 0;
        await load(JSON.stringify(JSON.parse(text), (_, value: unknown) => (seen++ === place ? replacement : value)));
      }),
      { numRuns: 300 },
    );
  });

  test('a row that holds an object is refused', async () => {
    const problem = problemFile({ board: { size: '3x3', goal: [[{ toString: 1 }]] } });
    await expect(loadProblem(problem)).rejects.toThrow(InputError);
  });

  test.each([1000, 2500, 4000, 6000, 100_000])('lists nested %i deep are refused', async (depth) => {
    const nested = '['.repeat(depth) + ']'.repeat(depth);
    expect(await load(nested)).toBeUndefined();
    expect(await load(readFileSync(eight.path, 'utf8').replace('"3x3"', `"3x3", "goal": ${nested}`))).toBeUndefined();
  });
});

describe('a class', () => {
  test('any roster is read or refused', () => {
    const pieces = [...',;\t|"\n\r @1é', 'name', 'id', 'email', 'first', 'last', 'Ann', 'name,id\n'];
    return fc.assert(
      fc.property(soupOf(pieces), async (text) => {
        await attempt(() => rosterOf('roster', parseTable(text, 'roster')));
      }),
      { numRuns: 500 },
    );
  });

  test('a roster with a long heading is quick', () =>
    expectQuick('roster', () =>
      rosterOf('roster', parseTable(`name,${repeated('é', 50_000)}\n${repeated('a,b\n', 20_000)}`, 'roster')),
    ));

  const nobody = { isStudent: () => false, isCanvasUser: () => false, isSection: () => false };
  const arranged = (files: readonly ListedFile[]) => arrange({ name: 'own', files, isZip: true }, {}, nobody);
  const names = [
    '1-2 - a - Jan 4, 2027 205 PM',
    ' - ',
    'anon_aB3xZ',
    '_1_2_',
    '_LATE',
    '_7_assignsubmission_file_',
    '_attempt_2020-01-01-00-00-00',
    'submission_1/',
  ];
  const anyPath = soupOf([...names, ...'/._a\n', '..', '.txt', '.zip', 'attempt 2/'], 6);

  test('any names are given to students, and unpack to paths inside', () =>
    fc.assert(
      fc.property(fc.array(anyPath, { maxLength: 4 }), async (paths) => {
        const items = paths.map((path) => itemOf(path));
        for (const { sender } of (await attempt(() => arranged(items)))?.sent ?? [])
          expect(sender.name).toBeTypeOf('string');
        await expectPathsInside(items);
      }),
      { numRuns: 500, examples: [[['.']], [['']]] },
    ));

  test('a damaged Gradescope index is read or refused', () => {
    const index = 'submission_1:\n  :submitters:\n  - :name: Ann\n    :sid: "01"\n';
    return fc.assert(
      fc.property(editsOf(soupOf([...':-[]{}&*!?"\n ', '*a', '&a '], 3)), async (edits) => {
        await attempt(() =>
          arranged([itemOf('submission_metadata.yml', edited(index, edits)), itemOf('submission_1/a.c')]),
        );
      }),
      { numRuns: 300 },
    );
  });

  test.each([...names, '_1', '_', './', '-1'])('the longest zip name made of %j is quick', (fragment) =>
    expectQuick(fragment, () => arranged(['/', '\n'].map((end) => itemOf(repeated(fragment, 65_000) + end)))),
  );

  async function expectPathsInside(items: readonly ListedFile[]): Promise<void> {
    for (const { path } of (await attempt(() => takeIn('own', items)))?.files ?? []) {
      expect(path.split('/').filter((part) => ['', '.', '..'].includes(part))).toEqual([]);
    }
  }

  test.each(['a.zip', 'a.tar', 'a.tgz'])('a damaged %s is unpacked or refused', async (name) => {
    const files = { 'a.c': repeated('int a;', 300), 'b/in.zip': await zipOf({ 'c.h': 'int c;' }) };
    const tar = (): Buffer =>
      Buffer.concat([...createSync({ portable: true, noMtime: true, cwd: folder(files) }, ['.'])]);
    const archive = name === 'a.zip' ? await zipOf(files) : name === 'a.tar' ? tar() : gzipSync(tar());
    expect((await takeIn('own', [itemOf(name, archive)])).files).toHaveLength(3);
    const anyChange = fc.tuple(fc.noBias(fc.nat(archive.length - 1)), fc.nat(255));
    const anyEnd = fc.option(fc.noBias(fc.nat(archive.length)), { nil: undefined, freq: 2 });
    await fc.assert(
      fc.property(fc.array(anyChange, { maxLength: 3 }), anyEnd, (changes, end) => {
        const bytes = Buffer.from(archive);
        for (const [place, byte] of changes) bytes[place] = byte;
        return expectPathsInside([itemOf(name, bytes.subarray(0, end))]);
      }),
      { numRuns: 400, timeout: 10_000 },
    );
  });
});

describe('sources', async () => {
  const identify = await programFinderFor(princeton);
  const identified = (files: Record<string, string>): Program['project'] =>
    identify({ name: 'own', files: Object.entries(files).map(([path, text]) => textEntry(path, text)) }).byReading();
  const MAIN = 'int main() { getchar(); }\n';
  const FRAGMENTS: Record<string, string[]> = {
    cpp: [
      'a()\n',
      'a(\n',
      `${'a'.repeat(99)}${'()'.repeat(300)}\n`,
      'main(',
      'extern a ',
      '/* ',
      '"\\',
      "'\\",
      '#if\n',
      '#include "',
      'void main(',
      'scanf_s(',
      '#include "a\\b.h"\n',
      ' ',
      'a',
    ],
    java: ['class A{', 'public ', 'void main(', 'package ', 'Solver( ', '}', ' ', '"""\\', 'import a.', 'class '],
    pas: ['uses ', '{', '(*', "'", ' '],
    py: ['"""\\', 'import a,', 'a.', '\n', ' ', 'from .', ':', 'a,'],
    js: ['require("./', 'import '],
    rs: ['mod a', 'fn main '],
    go: ['func a()\n', 'func (a ', 'func main '],
  };

  test('any files are identified or refused', () => {
    const paths = [
      'a.c',
      'a.h',
      'b/a.CPP',
      'old.cpp',
      'A.java',
      'b/Solver.java',
      'a.py',
      'b.py',
      'a.go',
      'a.js',
      'run',
    ];
    const pieces = [...Object.values(FRAGMENTS).flat(), MAIN, '#!', 'Solver(Board b)', '#include "a.h"\n'];
    return fc.assert(
      fc.property(fc.dictionary(fc.constantFrom(...paths), soupOf(pieces, 8), { maxKeys: 5 }), async (files) => {
        const project = await attempt(() => identified(files));
        if (project) expect(project.files.map(({ path }) => path)).toContain(project.entry);
      }),
      { numRuns: 300 },
    );
  });

  test.each(Object.keys(FRAGMENTS))('a megabyte of fragments in .%s files is quick', async (extension) => {
    for (const fragment of FRAGMENTS[extension]) {
      const text = repeated(fragment, 500_000);
      await expectQuick(fragment, () => {
        const project = identified({ [`a.${extension}`]: `${MAIN}freopen\n${text}`, [`b.${extension}`]: text });
        definitionsIn(sourcesOf(project)[0]);
        forbiddenImports(project, { allow: [] });
        programHints({ project, compilerOutput: '' } as Program, eight, { verdict: 'WA' } as TestResult);
      });
    }
  });

  test.each<[string, string, string, (index: number) => string]>([
    ['functions', 'c', MAIN + repeated('f ', 500_000), (index) => numbered(100, (at) => `f${index}_${at}(){}`)],
    ['includes', 'c', MAIN + numbered(50_000, (at) => `#include "${at}.h"`), () => ''],
    ['imports', 'py', `input()\n${numbered(50_000, (at) => `import m${at}`)}`, () => ''],
    ['calls in a chain', 'c', `${MAIN}f399();`, (index) => `f${index}() { f${index - 1}(); }`],
    ['classes', 'java', 'class M { C0 c; void main() {} }', (index) => `class C${index} { C${index + 1} c; }`],
  ])('many files and many %s are quick', (label, extension, main, other) => {
    const others = Array.from({ length: 400 }, (_, index) => [`m${index}.${extension}`, other(index)]);
    return expectQuick(label, () => identified({ [`main.${extension}`]: main, ...Object.fromEntries(others) }));
  });

  test('many programs that share many files are quick', () => {
    const text = (index: number): string =>
      index < 50
        ? `int main() { f499(${index}); }`
        : `f${index}() { f${index - 1}(); }\n${numbered(20, (at) => `g${index}_${at}(){}`)}`;
    const files = Object.fromEntries(Array.from({ length: 500 }, (_, index) => [`m${index}.c`, text(index)]));
    return expectQuick('programs', () => identified(files));
  });

  test.each(['a.c', 'a.py'])('a table of 20 MB in one string of %s is read', (name) => {
    expect(identified({ [name]: `table = "${repeated('\\1', 20_000_000)}";\n${MAIN}` }).entry).toBe(name);
  });
});
