import type { Report, SubmissionResult, TestResult } from '../../src/results/report-schema.ts';
import { scoresOf } from '../../src/results/score.ts';
import { GOAL } from '../support/helpers.ts';

/** Its third move leaves the board. */
export const EVIDENCE = {
  size: '3x3',
  board: '1 2 3 x 5 6 4 7 8',
  goal: GOAL,
  shortest: 'drr',
  moves: 'drdr',
  step: 2,
};

const GROUPS = ['open', 'closed'].map((name) => ({
  name,
  points: 50,
  scoring: 'per-test' as const,
  hidden: name === 'closed',
}));

export function testOf(changes: Partial<TestResult> = {}): TestResult {
  return {
    id: 'open/1',
    group: 'open',
    verdict: 'WA',
    cpuMs: 2,
    wallMs: 3,
    memoryKb: 2048,
    evidence: EVIDENCE,
    ...changes,
  };
}

export function resultOf(name: string, changes: Partial<SubmissionResult> = {}): SubmissionResult {
  return {
    name,
    student: { key: name, name },
    language: 'cpp',
    verdict: 'WA',
    score: 50,
    maxScore: 100,
    groups: scoresOf(GROUPS, { verdict: changes.verdict ?? 'WA', tests: changes.tests ?? [testOf()] }).groups,
    diagnostics: [],
    tests: [testOf()],
    ...changes,
  };
}

export function reportOf(submissions: SubmissionResult[], letters = 'udlr'): Report {
  return {
    formatVersion: 1,
    problem: 'eight',
    seed: 'SECRET-seed',
    isolation: 'none',
    testsId: 'SECRET-id',
    letters,
    groups: GROUPS,
    submissions,
  };
}

/** Verdicts alternate, which is the worst case for the map. */
export function largeClass(size: number): Report {
  const tests = Array.from({ length: 110 }, (_, index) =>
    testOf({ id: `open/${index}`, verdict: index % 2 ? 'AC' : 'WA' }),
  );
  return reportOf(Array.from({ length: size }, (_, index) => resultOf(`s${index}`, { tests, score: index % 101 })));
}
