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

const passed = new WeakMap<Sandbox, Set<string>>();

/** Builds and runs a program that is known to be right. If that fails, the fault is the judge's, so this throws. */
export async function selfTest(language: Language, sandbox: Sandbox, signal?: AbortSignal): Promise<void> {
  const key = JSON.stringify(language);
  if (language.selfTest === undefined || passed.get(sandbox)?.has(key)) return;
  const failure = (stage: string, output: string): JudgeError =>
    new JudgeError(
      `${language.name} does not work here: a correct program ${stage}. ` +
        `Install or repair ${language.tool?.install ?? language.name}.\n${clip(output, 1000)}`.trimEnd(),
    );
  const files = [textEntry(`Main${language.extensions[0] ?? ''}`, language.selfTest)];
  const built = await build(identify({ name: 'self-test', files }, [language]), sandbox, signal);
  if (!('program' in built)) throw failure('did not compile', built.compilerOutput);
  const job = runJob(built.program, { limits: LIMITS, isConfined: sandbox.isolation !== 'none', takesFile: false });
  const { stdout, stderr } = await sandbox.runOnce(job, '', signal);
  if (stdout.trim() !== 'ok') throw failure('did not run', stderr || stdout);
  passed.set(sandbox, (passed.get(sandbox) ?? new Set<string>()).add(key));
}
