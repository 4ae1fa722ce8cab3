import { availableParallelism } from 'node:os';
import { type JudgeSettings, judgeProject } from '../../judge/judge-project.ts';
import type { SubmissionResult } from '../../judge/report-schema.ts';
import type { TestSet } from '../../problem/test-set.ts';
import { Sandbox, type SandboxOptions } from '../../sandbox/sandbox.ts';
import type { Isolation } from '../../sandbox/types.ts';
import type { Project } from '../../submission/project.ts';
import { findToolchain } from '../../submission/toolchain.ts';

/** Where a class's submissions are judged. */
export interface Grader {
  /** How many to hand over at once. */
  readonly concurrency: number;
  /** Changes when a stored result would no longer be the one that this grader gives. */
  identityFor(project: Project): Promise<string>;
  /** `isLast`: nothing is waiting behind it. */
  judge(name: string, project: Project, isLast: boolean): Promise<SubmissionResult>;
  isolation(): Isolation;
  close(): Promise<void>;
}

export async function localGrader(testSet: TestSet, options: SandboxOptions & JudgeSettings): Promise<Grader> {
  const sandbox = await Sandbox.open(options);
  return {
    concurrency: options.jobs ?? availableParallelism(),
    async identityFor({ language }) {
      const toolchain = await findToolchain(language).catch(() => undefined);
      return `${toolchain?.identity} ${sandbox.isolation === 'none'}`;
    },
    // A box that stays with one submission sets up its view of the files only once.
    judge: (name, project, isLast) =>
      judgeProject(name, project, testSet, sandbox, { ...options, lanes: isLast ? undefined : 1 }),
    isolation: () => sandbox.isolation,
    close: () => sandbox.close(),
  };
}
