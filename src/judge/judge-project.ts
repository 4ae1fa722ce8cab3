import { guessesFiles } from '../contract/call/invocation.ts';
import { diagnosticOf } from '../core/diagnostic-errors.ts';
import { diagnostic } from '../core/diagnostics.ts';
import { JudgeError } from '../core/errors.ts';
import type { LimitOptions } from '../core/options.ts';
import { OWN_BOARDS } from '../problem/parts.ts';
import type { TestSet } from '../problem/test-set.ts';
import type { Findings } from '../results/report-schema.ts';
import { untested } from '../results/result.ts';
import { decidingTest, verdictOf } from '../results/verdicts.ts';
import type { Host } from '../submission/host.ts';
import { forbiddenImports } from '../submission/import-rules.ts';
import type { Project } from '../submission/project.ts';
import { withoutLuck } from './constant.ts';
import { importRulesOf } from './programs.ts';
import type { ScheduleOptions } from './schedule.ts';
import { Session, withSession } from './session.ts';
import type { WayFinding } from './way.ts';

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
  const modules = forbiddenImports(project, importRulesOf(testSet.problem, language));
  if (modules.length > 0)
    return { ...untested(testSet, 'CE', diagnostic('forbidden-import', { modules })), language: language.id };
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

async function findingsOf(built: Session, testSet: TestSet, options: ScheduleOptions): Promise<Findings> {
  const { tests, groups, problem } = testSet;
  const { session, finding } = await built.inItsWay();
  if (finding && !finding.isAnswered && guessesFiles(problem)) return unanswered(session, testSet, finding);
  const { program, termsIn } = session.tester;
  const { limits } = termsIn(OWN_BOARDS);
  const run = await session.run(tests, groups, options);
  const fair = withoutLuck(tests, run, (group) => termsIn(group).contract);
  const lucky = new Set(fair.filter((result, index) => result !== run[index]).map(({ group }) => group));
  const results = await session.explain(tests, fair);
  await session.checkMachine(results);
  const deciding = decidingTest(results);
  return {
    language: program.project.language.id,
    verdict: verdictOf(results),
    diagnostics: [
      ...(deciding?.verdict === 'JE' ? [diagnostic('judge-failed', { cause: deciding.message ?? '' })] : []),
      ...(finding?.way
        ? [diagnostic('other-way', { number: (problem.call?.otherwise ?? []).indexOf(finding.way) + 1 })]
        : []),
      ...(lucky.size > 0 ? [diagnostic('constant-answer', { groups: [...lucky] })] : []),
      ...(program.note ? [diagnostic('build-note', { note: program.note })] : []),
    ],
    compilerOutput: program.compilerOutput || undefined,
    timeLimitMs: limits.timeMs,
    memoryLimitKb: limits.box.memoryKb,
    tests: results,
  };
}

/** Where the judge guesses how to give a program its input, a program that never answers may not be at fault. */
async function unanswered(session: Session, testSet: TestSet, { results }: WayFinding): Promise<Findings> {
  await session.checkMachine(results);
  const broken = results.find(({ verdict }) => verdict === 'JE');
  if (broken) throw new JudgeError(broken.message ?? 'A test could not be run.');
  const [{ message, evidence }] = results;
  const outcome = [message, evidence?.stderr?.trim().split('\n').at(-1)].filter(Boolean).join(' ');
  return untested(testSet, 'SKIP', diagnostic('no-way-to-call', { count: results.length, outcome }));
}
