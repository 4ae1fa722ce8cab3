import { randomUUID } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { JudgeError } from '../errors.ts';
import { MB, textEntry } from '../platform/files.ts';
import type { Sandbox } from '../sandbox/sandbox.ts';
import type { Limits } from '../sandbox/types.ts';
import { clip } from '../wording.ts';
import { build } from './build.ts';
import type { Language } from './language-schema.ts';
import { identify } from './project.ts';
import { runJob } from './run-job.ts';

const LIMITS: Limits = { cpuMs: 20_000, wallMs: 60_000, memoryKb: 512 * 1024, outputBytes: MB, diskBytes: MB };

/** Builds and runs a program that is known to be right. If that fails, the fault is the judge's, so this throws. */
export async function selfTest(language: Language, sandbox: Sandbox, signal?: AbortSignal): Promise<void> {
  if (language.selfTest === undefined) return;
  const failure = (stage: string, output: string): JudgeError =>
    new JudgeError(
      `${language.name} does not work here: a correct program ${stage}. ` +
        `Install or repair ${language.tool?.install ?? language.name}.\n${clip(output, 1000)}`.trimEnd(),
    );
  const files = [textEntry(`Main${language.extensions[0] ?? ''}`, language.selfTest)];
  const project = identify({ name: 'self-test', files }, [language]);
  // A cached build would say nothing of the compiler as it is now.
  const built = await build(
    { ...project, files: [...project.files, textEntry('unique', randomUUID())] },
    sandbox,
    signal,
  );
  if (!('program' in built)) throw failure('did not compile', built.compilerOutput);
  const job = runJob(built.program, { limits: LIMITS, isConfined: sandbox.isolation !== 'none', takesFile: false });
  const { stdout, stderr } = await sandbox
    .runOnce(job, '', signal)
    .finally(() => rm(built.program.folder, { recursive: true, force: true }));
  if (stdout.trim() !== 'ok') throw failure('did not run', stderr || stdout);
}
