import { diagnosticOf } from '../core/diagnostic-errors.ts';
import { diagnostic } from '../core/diagnostics.ts';
import type { LimitOptions } from '../core/options.ts';
import type { TestSet } from '../problem/test-set.ts';
import type { Findings } from '../results/report-schema.ts';
import { untested } from '../results/result.ts';
import { decidingTest, verdictOf } from '../results/verdicts.ts';
import type { Host } from '../submission/host.ts';
import type { Project } from '../submission/project.ts';
import type { ScheduleOptions } from './schedule.ts';
import { Session, withSession } from './session.ts';

/** Builds one program, runs it and checks it. A failure of the judge is a JE, and only an abort throws. */
export async function judgeProject(
  project: Project,
  testSet: TestSet,
  host: Host,
  limits: LimitOptions,
  options: ScheduleOptions,
): Promise<Findings> {
  const { language } = project;
  const { signal } = options;
  const findings = await withSession(project, testSet.problem, host, { ...limits, signal }, async (session) => ({
    ...(session instanceof Session
      ? await findingsOf(session, testSet, options)
      : { ...untested(testSet, 'CE', diagnostic('compile-error', {})), ...session }),
    toolchain: (await host.toolchains.find(language)).version,
  })).catch((error: unknown) => {
    signal?.throwIfAborted();
    return untested(testSet, 'JE', diagnosticOf(error));
  });
  return { ...findings, language: language.id };
}

async function findingsOf(session: Session, { tests, groups }: TestSet, options: ScheduleOptions): Promise<Findings> {
  const results = await session.explain(tests, await session.run(tests, groups, options));
  await session.checkMachine(results);
  const { program, limits } = session.tester;
  const deciding = decidingTest(results);
  return {
    language: program.project.language.id,
    verdict: verdictOf(results),
    diagnostics: [
      ...(deciding?.verdict === 'JE' ? [diagnostic('judge-failed', { cause: deciding.message ?? '' })] : []),
      ...(program.note ? [diagnostic('build-note', { note: program.note })] : []),
    ],
    compilerOutput: program.compilerOutput || undefined,
    timeLimitMs: limits.timeMs,
    memoryLimitKb: limits.box.memoryKb,
    tests: results,
  };
}
