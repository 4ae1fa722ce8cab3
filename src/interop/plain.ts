import { writeAnswers } from '../contract/write-answers.ts';
import { type FileEntry, textEntry } from '../platform/files.ts';
import type { Problem } from '../problem/problem.ts';
import type { Test } from '../problem/test-set.ts';
import type { ExportFormat } from './format.ts';

export function testFiles(problem: Problem, test: Test, stem: string, answerExtension = 'ans'): FileEntry[] {
  const answers = writeAnswers(problem, test.cases);
  return [textEntry(`${stem}.in`, test.input), textEntry(`${stem}.${answerExtension}`, answers)];
}

export function flatName({ id }: Test): string {
  return id.replace('/', '-');
}

/** All in one folder, since simple test runners look no deeper. */
export function plainFiles(answerExtension: string): ExportFormat {
  return ({ problem, tests }) => tests.flatMap((test) => testFiles(problem, test, flatName(test), answerExtension));
}
