import type { LimitOptions } from '../core/options.ts';
import { VERSION } from '../core/version.ts';
import { fingerprint } from '../platform/hash.ts';
import { type TestSet, testsIdOf } from '../problem/test-set.ts';
import type { Findings } from '../results/report-schema.ts';
import { ABILITIES, type Isolation } from '../sandbox/levels.ts';
import { type Project, projectFingerprint } from '../submission/project.ts';
import { limitsFor } from './limits.ts';
import { importRulesOf } from './programs.ts';
import type { ScheduleOptions } from './schedule.ts';

/** Where findings were made. */
export interface Setup {
  /** Names the toolchain and its packages. */
  readonly toolchain?: string;
  readonly isolation?: Isolation;
}

export interface Judgement extends Setup {
  readonly findings: Findings;
  /** It comes from an earlier run. */
  readonly wasStored?: boolean;
}

/** Builds and tests programs: on this machine, or on workers. */
export interface Judge {
  /** How many to hand over at once. */
  readonly concurrency: number;
  /** The user's limits, in place of the problem's. */
  readonly limits: LimitOptions;
  /** A failure of the judge on this program is a JE. It throws if it can judge nothing, or on an abort. */
  judge(project: Project, testSet: TestSet, options: ScheduleOptions): Promise<Judgement>;
  /** Whether findings from that set-up are still the ones that this judge would make. */
  isCurrent(setup: Setup, project: Project): Promise<boolean>;
  isolation(): Promise<Isolation>;
  close(): Promise<void>;
}

/** The levels that confine measure alike. */
export function isSameSetup(one: Setup, other: Setup): boolean {
  const confines = ({ isolation }: Setup): boolean | undefined => isolation && ABILITIES[isolation].confines;
  return one.toolchain === other.toolchain && confines(one) === confines(other);
}

/** Names all that findings depend on, apart from the set-up. A group's scoring decides skips; its points do not count. */
export function judgementKey(project: Project, testSet: TestSet, limits: LimitOptions): string {
  const { problem } = testSet;
  return fingerprint([
    VERSION,
    projectFingerprint(project),
    testsIdOf(testSet),
    testSet.groups.map(({ scoring }) => scoring),
    limitsFor(problem, project.language, limits),
    [problem.credit, problem.figures, problem.groups.map((group) => [group.credit, group.limits])],
    importRulesOf(problem, project.language),
  ]);
}
