// What a student may see. Each field is named here, so nothing reaches a student by being added to the report.

import { withoutAdvice } from '../core/diagnostics.ts';
import type { TestGroup } from '../problem/test-set.ts';
import type { Decision, Findings, GroupScore, Report, Student, SubmissionResult, TestResult } from './report-schema.ts';
import { inWords } from './result.ts';

const JUDGE_FAILED = 'The judge itself failed, which says nothing of your program. Tell the course staff.';

export interface StudentTest extends TestResult {
  readonly isHidden: boolean;
}

export interface StudentGroup extends GroupScore, Pick<TestGroup, 'hidden' | 'scoring'> {}

export interface StudentResult
  extends Pick<Report, 'problem' | 'letters'>,
    Pick<SubmissionResult, 'name' | 'verdict' | 'score' | 'judgedScore' | 'latePenalty' | 'maxScore' | 'message'>,
    Pick<Findings, 'language' | 'toolchain' | 'compilerOutput' | 'timeLimitMs' | 'memoryLimitKb'> {
  readonly student?: Pick<Student, 'late' | 'daysLate' | 'attempts'>;
  readonly decisions?: Decision[];
  readonly notes: readonly string[];
  readonly groups: readonly StudentGroup[];
  readonly tests: readonly StudentTest[];
}

function testForStudent(test: TestResult, isHidden: boolean): StudentTest {
  const { id, group, verdict, reason, message, hints, evidence, cpuMs, wallMs, memoryKb, runs, extraMoves } = test;
  const outcome = { id, group, verdict, reason, credit: test.credit, isHidden };
  // A program controls its own figures, and could spell a hidden board with them.
  if (isHidden) return { ...outcome, cpuMs: null, wallMs: null, memoryKb: null };
  const measures = { cpuMs, wallMs, memoryKb, runs, extraMoves, isIdle: test.isIdle, figures: test.figures };
  return { ...outcome, ...measures, message: verdict === 'JE' ? JUDGE_FAILED : message, hints, evidence };
}

/** It has no seed, no hidden board, nobody else's result, and nothing that is meant for the staff. */
export function forStudent({ problem, letters, groups }: Report, result: SubmissionResult): StudentResult {
  const { name, student, verdict, score, maxScore, language, toolchain, compilerOutput, timeLimitMs, memoryLimitKb } =
    result;
  const rulesOf = (group: string): Pick<TestGroup, 'hidden' | 'scoring'> => {
    const { hidden = true, scoring = 'all-or-nothing' } = groups.find((known) => known.name === group) ?? {};
    return { hidden, scoring };
  };
  const { message, notes } = inWords(
    result.diagnostics.filter(({ audience }) => audience === 'student'),
    withoutAdvice,
  );
  return {
    problem,
    letters,
    name,
    student: student && { late: student.late, daysLate: student.daysLate, attempts: student.attempts },
    verdict,
    score,
    judgedScore: result.judgedScore,
    latePenalty: result.latePenalty,
    decisions: result.decisions?.map(({ isStale: _isStale, ...decision }) => decision),
    maxScore,
    message: message ?? (verdict === 'JE' ? JUDGE_FAILED : undefined),
    notes,
    language,
    toolchain,
    compilerOutput,
    timeLimitMs,
    memoryLimitKb,
    groups: result.groups.map((group) => ({ ...group, ...rulesOf(group.name) })),
    tests: result.tests.map((test) => testForStudent(test, rulesOf(test.group).hidden)),
  };
}
