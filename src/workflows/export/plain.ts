import { writeAnswers } from '../../format/write-answers.ts';
import { type FileEntry, textEntry } from '../../platform/files.ts';
import type { Problem } from '../../problem/problem.ts';
import type { TestCase, TestSet } from '../../problem/test-set.ts';

export function testFiles(problem: Problem, test: TestCase, stem: string): FileEntry[] {
  return [textEntry(`${stem}.in`, test.input), textEntry(`${stem}.ans`, writeAnswers(problem, test.cases))];
}

/** All in one folder, since simple test runners look no deeper. */
export function plain({ problem, tests }: TestSet): FileEntry[] {
  return tests.flatMap((test) => testFiles(problem, test, test.id.replace('/', '-')));
}
