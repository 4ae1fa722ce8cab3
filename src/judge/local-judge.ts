import { availableParallelism } from 'node:os';
import type { LimitOptions } from '../core/options.ts';
import type { Problem } from '../problem/problem.ts';
import type { TestSet } from '../problem/test-set.ts';
import type { Isolation } from '../sandbox/levels.ts';
import { Sandbox, type SandboxSettings } from '../sandbox/sandbox.ts';
import type { Host } from '../submission/host.ts';
import type { Language } from '../submission/language-schema.ts';
import type { Project } from '../submission/project.ts';
import { runtimeIdOf, Toolchains } from '../submission/toolchain.ts';
import { isSameSetup, type Judge, type Judgement, type Setup } from './judge.ts';
import { judgeProject } from './judge-project.ts';
import type { ScheduleOptions } from './schedule.ts';
import { type CompileFailure, type Session, withSession } from './session.ts';

export interface LocalSettings extends SandboxSettings, LimitOptions {}

/** Judges on this machine. Its sandbox opens in the background, and the first use throws if it could not. */
export class LocalJudge implements Judge {
  readonly concurrency: number;
  readonly limits: LimitOptions;
  private readonly opening: Promise<Sandbox>;
  private readonly toolchains = new Toolchains();

  constructor({ isolation, jobs = availableParallelism(), spareUser, timeLimit, memoryLimit }: LocalSettings) {
    this.concurrency = jobs;
    this.limits = { timeLimit, memoryLimit };
    this.opening = Sandbox.open({ isolation, jobs, spareUser });
    this.opening.catch(() => undefined);
  }

  /** Starts to look for the tools of languages that will be needed. */
  warmUp(languages: readonly Language[]): void {
    for (const language of languages) this.toolchains.find(language).catch(() => undefined);
  }

  async judge(project: Project, testSet: TestSet, options: ScheduleOptions): Promise<Judgement> {
    const findings = await judgeProject(project, testSet, await this.host(), this.limits, options);
    return { findings, ...(await this.setupFor(project)) };
  }

  /** For work that chooses its tests as it goes. */
  async withSession<T>(
    project: Project,
    problem: Problem,
    signal: AbortSignal | undefined,
    work: (session: Session | CompileFailure) => Promise<T>,
  ): Promise<T> {
    return withSession(project, problem, await this.host(), { ...this.limits, signal }, work);
  }

  async isCurrent(setup: Setup, project: Project): Promise<boolean> {
    return isSameSetup(setup, await this.setupFor(project));
  }

  async isolation(): Promise<Isolation> {
    return (await this.opening).isolation;
  }

  async close(): Promise<void> {
    await (await this.opening.catch(() => undefined))?.close();
  }

  private async host(): Promise<Host> {
    return { sandbox: await this.opening, toolchains: this.toolchains };
  }

  private async setupFor({ language }: Project): Promise<Setup> {
    const toolchain = await this.toolchains.find(language).catch(() => undefined);
    return { toolchain: toolchain && runtimeIdOf(toolchain), isolation: await this.isolation() };
  }
}
