import { randomUUID } from 'node:crypto';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { JudgeError } from '../core/errors.ts';
import { causeOf, MB, textEntry, writeEntries } from '../platform/files.ts';
import { readSealed } from '../platform/seal.ts';
import type { Execution } from '../sandbox/types.ts';
import { wasStarved } from '../sandbox/waiting.ts';
import { placeholdersOf } from './commands.ts';
import { fillCommand, type Placeholders } from './placeholders.ts';
import { prepare, removeCopy } from './prepared.ts';
import { commandsOf, type Project, sourcesMatch } from './project.ts';
import { BUILD_LIMITS, type Builder, runStep, succeeded } from './step.ts';

/** A build that fails with less room than this may have failed for want of it. */
const NEEDED_MB = 16;

export interface Compilation {
  readonly isBuilt: boolean;
  readonly compilerOutput: string;
  /** After a failure: the errors of every attempt, since a later one may have got further. */
  readonly allErrors?: string;
  /** Set when the first way of building it failed. */
  readonly note?: string;
}

/** Writes a project into `folder`, and builds it there. */
export async function compile(
  builder: Builder,
  project: Project,
  folder: string,
  extras: readonly string[],
): Promise<Compilation> {
  // The package file keeps Node from looking for one above the folder.
  const hasOwn = project.files.some(({ path }) => path.split('/')[0] === 'package.json');
  const needsOne = !hasOwn && builder.language.run.includes('{node}');
  await writeEntries(folder, [...(needsOne ? [textEntry('package.json', '{}')] : []), ...project.files]);
  const climb = async (prepared: readonly string[]): Promise<Compilation> => {
    const placeholders = { ...placeholdersOf(project, folder), extras, prepared };
    return climbLadder(builder, project, folder, placeholders).finally(() => removeCopy(builder, folder));
  };
  const prepared = await prepare(builder, project, folder);
  const compilation = await climb(prepared ? [prepared] : []);
  const wentSmoothly = compilation.isBuilt && compilation.note === undefined;
  if (!prepared || wentSmoothly || readSealed(prepared)) return compilation;
  // The shared work is damaged, which may be all that was wrong.
  await rm(prepared, { recursive: true, force: true });
  return climb([]);
}

/** Tries the language's commands in turn. A failure shows the errors of the first. */
async function climbLadder(
  builder: Builder,
  project: Project,
  folder: string,
  placeholders: Placeholders,
): Promise<Compilation> {
  const { library } = builder.language;
  const { build = [] } = commandsOf(project);
  const run = async (command: readonly string[], values: Placeholders): Promise<Execution> => {
    const execution = await runStep(builder, command, folder, values);
    if (!succeeded(execution)) await blameMachine(execution, folder);
    return execution;
  };
  for (const values of project.libraries) {
    const execution = library && (await run(library, { ...placeholders, ...values }));
    if (execution && !succeeded(execution)) return compilationOf(execution, folder);
  }
  const tried = new Set<string>();
  const failures: Compilation[] = [];
  for (const { command, note, when } of build) {
    const words = JSON.stringify(fillCommand(command, placeholders));
    if (tried.has(words) || !sourcesMatch(project, when)) continue;
    tried.add(words);
    const execution = await run(command, placeholders);
    if (succeeded(execution)) return { ...compilationOf(execution, folder), note };
    failures.push(compilationOf(execution, folder));
    if (execution.breach) break;
  }
  if (failures.length === 0) return { isBuilt: true, compilerOutput: '' };
  return { ...failures[0], allErrors: failures.map(({ compilerOutput }) => compilerOutput).join('\n') };
}

function compilationOf(execution: Execution, folder: string): Compilation {
  const { stderr, stdout, breach, signal, exitCode } = execution;
  const output = stderr + stdout.slice(0, 8192).replaceAll(`${folder}/`, '');
  if (succeeded(execution)) return { isBuilt: true, compilerOutput: output };
  const { cpuMs, memoryKb, diskBytes } = BUILD_LIMITS;
  const limits = `${cpuMs / 1000} s, ${memoryKb / 1024} MB of memory, ${diskBytes / MB} MB of files`;
  const compilerOutput = breach
    ? `${output}\nThe compiler passed its ${breach} limit (${limits}).`.trim()
    : output || `The compiler failed with ${signal ?? `exit code ${exitCode}`}.`;
  return { isBuilt: false, compilerOutput };
}

/** A full disk, or a compiler that was starved or killed, is no fault of the source. */
async function blameMachine(execution: Execution, folder: string): Promise<void> {
  const { breach, signal, wasKilledFromOutside } = execution;
  await checkRoom(folder);
  // The box kills only for a breach. Otherwise it is the kernel, when the whole machine is short of memory.
  if (!breach && (wasKilledFromOutside || signal === 'SIGKILL'))
    throw new JudgeError('The compiler was killed from outside. Is the machine short of memory?');
  if (breach === 'wall' && wasStarved(execution)) throw new JudgeError('The machine was too busy to compile in time.');
}

/** A quota shows only when a write meets it. */
async function checkRoom(folder: string): Promise<void> {
  const trial = join(folder, randomUUID());
  try {
    await writeFile(trial, Buffer.alloc(NEEDED_MB * MB), { flag: 'wx' });
  } catch (error) {
    throw new JudgeError(`Cannot write in ${folder}: ${causeOf(error)}. Free some space, or set TMPDIR.`);
  } finally {
    await rm(trial, { force: true });
  }
}
