// Programs that are known to be right. If one fails, the machine is at fault, and never a student.

import { judgeFault } from '../core/diagnostic-errors.ts';
import { JudgeError } from '../core/errors.ts';
import { clip } from '../core/wording.ts';
import { MB, textEntry } from '../platform/files.ts';
import { remembered } from '../platform/remembered.ts';
import type { Limits } from '../sandbox/types.ts';
import { withBuild } from './build.ts';
import type { Host } from './host.ts';
import { identify } from './identify.ts';
import type { Language } from './language-schema.ts';
import { fill } from './placeholders.ts';
import { type Project, textsOf } from './project.ts';
import { runJob } from './run-job.ts';
import type { Toolchains } from './toolchain.ts';

const LIMITS: Limits = { cpuMs: 20_000, wallMs: 60_000, memoryKb: 512 * 1024, outputBytes: MB, diskBytes: 64 * MB };
/** Each costs a build and a run. */
const MAX_IMPORTS_TRIED = 16;
/** The programs that have worked on a host. A failure is never kept, since it may be put right at any time. */
const passedOn = remembered((_toolchains: Toolchains) => new Set<string>());

interface Failure {
  readonly stage: 'compile' | 'run';
  readonly output: string;
}

/** The program should print ok. A cached build would say nothing of the compiler as it is now. */
function failureOf(source: string, language: Language, host: Host, signal?: AbortSignal): Promise<Failure | undefined> {
  const files = [textEntry(`Main${language.extensions[0] ?? ''}`, source)];
  const project = identify({ name: 'self-test', files }, [language], { keepsImports: true });
  return withBuild(project, host, { signal, isCached: false }, async (built) => {
    if (!('program' in built)) return { stage: 'compile', output: built.compilerOutput };
    const job = runJob(built.program, LIMITS);
    const { stdout, stderr } = await host.sandbox.runOnce(job, '', signal);
    // A library may print a greeting.
    return /^ok\s*$/m.test(stdout) ? undefined : { stage: 'run', output: stderr || stdout };
  });
}

/** Throws a JudgeError if the language does not work here. */
export async function selfTest(language: Language, host: Host, signal?: AbortSignal): Promise<void> {
  const failure = language.selfTest && (await failureOf(language.selfTest, language, host, signal));
  if (!failure) return;
  throw new JudgeError(
    `${language.name} does not work here: a correct program did not ${failure.stage}. ` +
      `Install or repair ${language.tool?.install ?? language.name}.\n${clip(failure.output, 1000)}`.trimEnd(),
  );
}

export async function canImport(name: string, language: Language, host: Host, signal?: AbortSignal): Promise<boolean> {
  return !language.importTest || !(await failureOf(fill(language.importTest, { name }), language, host, signal));
}

/**
 * Throws a JudgeError if a project that failed uses a library, or a newer part of its language, that this machine
 * lacks. `errors` only says which are worth a trial: a program may well import something that it can do without.
 */
export async function checkNeeds(project: Project, errors: string, host: Host, signal?: AbortSignal): Promise<void> {
  const { language, imports } = project;
  const { importTest, features = [] } = language;
  const lacks = async (test: string): Promise<boolean> => {
    const [passed, key] = [passedOn(host.toolchains), `${language.id} ${test}`];
    const isMissing = !passed.has(key) && (await failureOf(test, language, host, signal)) !== undefined;
    if (isMissing) await selfTest(language, host, signal);
    else passed.add(key);
    return isMissing;
  };
  const words = new Set(errors.match(/\w+/g));
  const isNamed = (name: string): boolean => (/^\w+$/.test(name) ? words.has(name) : errors.includes(name));
  const missingOf = async (names: readonly string[]): Promise<string[]> => {
    if (!importTest) return [];
    const missing: string[] = [];
    for (const name of names) if (await lacks(fill(importTest, { name }))) missing.push(name);
    return missing;
  };
  const modules = await missingOf(imports.filter(isNamed).slice(0, MAX_IMPORTS_TRIED));
  if (modules.length > 0) {
    // A program stops at its first missing import, and the staff should hear of them all at once.
    modules.push(...(await missingOf(imports.filter((name) => !isNamed(name)).slice(0, MAX_IMPORTS_TRIED))));
    throw judgeFault('missing-import', { modules, language: language.name, install: language.installAdvice });
  }
  const { version } = await host.toolchains.find(language);
  const texts = textsOf(project);
  for (const { name, pattern, test } of features) {
    const uses = texts.flatMap((text) => [...text.matchAll(new RegExp(pattern, 'gm'))]);
    if (uses.some(([, ...shown]) => errors.includes(shown.join(''))) && (await lacks(test)))
      throw judgeFault('missing-feature', { feature: name, version });
  }
}
