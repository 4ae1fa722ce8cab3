import type { TestResult, Verdict } from './report-schema.ts';

export function isFailure({ verdict }: { verdict: Verdict }): boolean {
  return verdict !== 'AC' && verdict !== 'SKIP';
}

/** The test that gives these tests their verdict: any JE, or else the first failure. */
export function decidingTest<T extends TestResult>(tests: readonly T[]): T | undefined {
  return tests.find((test) => test.verdict === 'JE') ?? tests.find(isFailure);
}

export function verdictOf(tests: readonly TestResult[]): Verdict {
  return decidingTest(tests)?.verdict ?? (tests.some((test) => test.verdict === 'SKIP') ? 'SKIP' : 'AC');
}

export function wasRun({ tests }: { tests: readonly TestResult[] }): boolean {
  return tests.some((test) => test.verdict !== 'SKIP');
}

export function testsOf<T extends TestResult>(group: { name: string }, tests: readonly T[]): T[] {
  return tests.filter((test) => test.group === group.name);
}

/** CPU time, or wall time where that could not be measured. */
export function timeOf({ cpuMs, wallMs }: { cpuMs: number | null; wallMs: number | null }): number {
  return cpuMs ?? wallMs ?? 0;
}
