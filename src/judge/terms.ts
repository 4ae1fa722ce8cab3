import { type FileNamer, invocationOf } from '../contract/call/invocation.ts';
import type { Way } from '../contract/call/schema.ts';
import type { Invocation } from '../core/invocation.ts';
import type { LimitOptions } from '../core/options.ts';
import { remembered } from '../platform/remembered.ts';
import { partOf } from '../problem/parts.ts';
import type { Problem } from '../problem/problem.ts';
import type { Test } from '../problem/test-set.ts';
import type { Job } from '../sandbox/types.ts';
import type { Program } from '../submission/build.ts';
import { inputNames } from '../submission/input-names.ts';
import { runJob } from '../submission/run-job.ts';
import { limitsFor, type TestLimits } from './limits.ts';

/** All that holds for one program in one group. */
export interface Terms {
  readonly contract: Problem;
  readonly limits: TestLimits;
  readonly job: Job;
  invocationOf(test: Test): Invocation;
}

/** Gives each group's terms. Groups with the same terms get the same object. `way` is one of `call.otherwise`. */
export function termsFinder(
  program: Program,
  problem: Problem,
  overrides: LimitOptions,
  way?: Way,
): (group: string) => Terms {
  const { project } = program;
  const names = new Map<string, string[]>();
  const namesFor: FileNamer = (pattern) => names.getOrInsertComputed(pattern, () => inputNames(project, pattern));
  const termsOf = remembered((part: Problem): Terms => {
    const contract = way ? { ...part, call: { ...part.call, ...way } } : part;
    const limits = limitsFor(part, project.language, overrides);
    return {
      contract,
      limits,
      job: runJob(program, limits.box),
      invocationOf: ({ cases: [task], input }) => invocationOf(contract, { task, input }, namesFor),
    };
  });
  return (group) => termsOf(partOf(problem, group));
}
