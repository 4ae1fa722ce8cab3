import type { TrialOutcome } from './entry/choose.ts';
import type { Language } from './language-schema.ts';
import type { Project } from './project.ts';

/** Runs a program on one easy board. */
export type TryOut = (project: Project) => Promise<TrialOutcome>;

/** The programs that a submission may be. Both ways of choosing one throw an InputError rather than guess. */
export interface Shortlist {
  readonly languages: readonly Language[];
  byReading(): Project;
  byTrial(tryOut: TryOut): Promise<Project>;
}
