import pMap from 'p-map';
import { diagnosticOf } from '../core/diagnostic-errors.ts';
import { type Diagnostic, diagnostic, isCause } from '../core/diagnostics.ts';
import { InputError, JudgeError } from '../core/errors.ts';
import type { Engine } from '../judge/engine.ts';
import type { ScheduleOptions } from '../judge/schedule.ts';
import type { ListedFile } from '../platform/archive.ts';
import { type FileEntry, filesFingerprint } from '../platform/files.ts';
import type { Findings } from '../results/report-schema.ts';
import { untested, withDiagnostics } from '../results/result.ts';
import type { Isolation } from '../sandbox/levels.ts';
import { takeIn } from '../submission/intake.ts';
import type { Language } from '../submission/language-schema.ts';
import type { Project } from '../submission/project.ts';
import { keepFiles, keptPath, readKept } from './folder/kept-files.ts';
import type { StoredHandin } from './folder/record-schema.ts';
import type { Transaction } from './folder/transaction.ts';
import type { Handin } from './handins.ts';
import { sealedFileIn } from './sealed-files.ts';
import { codeAmong, codeOfProgram, type SourceFile } from './similarity/code.ts';
import { sourceIdOf } from './similarity/likenesses.ts';

export interface JudgedHandin {
  /** As the folder is to remember it. */
  readonly handin: StoredHandin;
  readonly findings: Findings;
  /** For comparing with the others'. */
  readonly code: readonly SourceFile[];
  /** It was run now, and not taken from the folder. */
  readonly wasJudged?: boolean;
  readonly isolation?: Isolation;
}

export interface JudgingContext {
  readonly engine: Engine;
  readonly languages: readonly Language[];
  readonly transaction: Transaction;
}

const NAME = 'The submission';

/** Reads a download's files, and keeps a copy. A refusal becomes part of what the folder remembers. */
async function takeInFresh(
  handin: StoredHandin,
  files: readonly ListedFile[],
  { transaction }: JudgingContext,
): Promise<{ handin: StoredHandin; files?: readonly FileEntry[] }> {
  if (files.length === 0 || handin.diagnostics.some(isCause)) return { handin };
  try {
    const submission = await takeIn(NAME, files);
    await keepFiles(transaction, keptPath(handin.key), submission.files);
    return {
      handin: { ...handin, links: submission.links?.length ? [...submission.links] : undefined },
      files: submission.files,
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { handin: { ...handin, diagnostics: [...handin.diagnostics, diagnosticOf(error)] } };
  }
}

/** It throws only for a fault that would stop every hand-in, such as a full disk. */
async function judgeHandin(
  { files: listed, ...stored }: Handin,
  context: JudgingContext,
  schedule: Pick<ScheduleOptions, 'lanes' | 'signal'>,
): Promise<JudgedHandin> {
  const { engine, transaction, languages } = context;
  const { handin: takenIn, files } = listed
    ? await takeInFresh(stored, listed, context)
    : { handin: stored, files: await readKept(transaction.pathOf(keptPath(stored.key))) };
  const { key, entry, links, hasFiles, diagnostics } = takenIn;
  const testSet = await engine.tests();
  const notes = diagnostics.filter((given) => !isCause(given));
  const refusal = diagnostics.find(isCause);
  // The folder may still hold the files of an earlier submission, which a refused or empty one replaced.
  const own = hasFiles && !refusal ? files : undefined;
  const handin = { ...takenIn, filesId: own && filesFingerprint(own) };
  const unscored = (cause: Diagnostic, verdict: 'SKIP' | 'JE' = 'SKIP'): JudgedHandin => ({
    handin: { ...handin, sourceId: undefined },
    findings: withDiagnostics(notes, untested(testSet, verdict, cause)),
    code: codeAmong(own ?? [], languages),
  });
  if (refusal || !hasFiles) return unscored(refusal ?? diagnostic('no-files', {}));
  if (!files) return unscored(diagnostic('kept-files-damaged', { path: keptPath(key) }));
  const submission = { name: NAME, files, links, entry };
  let project: Project;
  try {
    project = await engine.programOf(submission, schedule.signal);
  } catch (error) {
    if (error instanceof JudgeError) throw error;
    return unscored(diagnosticOf(error), error instanceof InputError ? 'SKIP' : 'JE');
  }
  const { findings, wasStored, isolation } = await engine.examine(submission, schedule);
  const sealed = sealedFileIn(submission, project, findings);
  if (sealed) return unscored(diagnostic('sealed-file', { path: sealed, program: project.entry }));
  return {
    handin: { ...handin, sourceId: sourceIdOf(project) },
    findings: withDiagnostics(notes, findings),
    code: codeOfProgram(project),
    wasJudged: !wasStored,
    isolation,
  };
}

/** Judges hand-ins side by side, and stops them all at the first fault. */
export function judgeHandins(
  handins: readonly Handin[],
  context: JudgingContext,
  interrupted: AbortSignal | undefined,
  onJudged: (judged: JudgedHandin) => void,
): Promise<JudgedHandin[]> {
  const { concurrency } = context.engine.judge;
  const stop = new AbortController();
  const signal = AbortSignal.any([stop.signal, ...(interrupted ? [interrupted] : [])]);
  const judgeOne = async (handin: Handin, index: number): Promise<JudgedHandin> => {
    // A box that stays with one submission sets up its view of the files only once. The last ones share the idle boxes.
    const judged = await judgeHandin(handin, context, {
      lanes: index >= handins.length - concurrency ? undefined : 1,
      signal,
    });
    onJudged(judged);
    return judged;
  };
  return pMap(handins, judgeOne, { concurrency, signal }).finally(() => stop.abort());
}
