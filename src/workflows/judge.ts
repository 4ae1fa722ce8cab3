import pMap from 'p-map';
import { type JudgeSettings, judgeProject, reportOf } from '../judge/judge-project.ts';
import type { Report } from '../judge/report-schema.ts';
import { Sandbox, type SandboxOptions } from '../sandbox/sandbox.ts';
import type { EntryOptions } from '../submission/project.ts';
import { readSubmission } from '../submission/submission.ts';
import { findToolchain } from '../submission/toolchain.ts';
import { identifierFor } from './projects.ts';
import { problemFor, type TestOptions, testsFor } from './test-options.ts';

export interface JudgeOptions extends TestOptions, SandboxOptions, JudgeSettings, EntryOptions {}

/** Judges files or folders, always afresh. A rejection is in the report; only bad input and a broken set-up throw. */
export async function judge(submissions: string | readonly string[], options: JudgeOptions = {}): Promise<Report> {
  const problem = await problemFor(options);
  const identify = await identifierFor(problem);
  const projects = [submissions].flat().map((path) => ({ path, project: identify(readSubmission(path), options) }));
  // The box and the toolchains get ready while the tests are generated. Their failures surface later.
  const opening = Sandbox.open(options);
  for (const early of [opening, ...projects.map(({ project }) => findToolchain(project.language))])
    early.catch(() => undefined);
  try {
    const testSet = await testsFor(problem, options);
    const sandbox = await opening;
    const results = await pMap(
      projects,
      ({ path, project }) => judgeProject(path, project, testSet, sandbox, options),
      {
        concurrency: sandbox.jobs,
      },
    );
    return reportOf(testSet, sandbox.isolation, results);
  } finally {
    await opening.then((sandbox) => sandbox.close()).catch(() => undefined);
  }
}
