import type { Job, Limits } from '../sandbox/types.ts';
import type { Program } from './build.ts';
import { commandFor, placeholdersOf } from './commands.ts';
import { commandsOf } from './project.ts';

/** The JVM takes no larger stack. */
const MAX_STACK_KB = 1024 * 1024;
/** V8 counts on having the stack that it is told of, and only Linux gives a main thread as much as it asks for. */
const SMALL_STACK_KB = 984;

export function runJob({ project, toolchain, folder }: Program, limits: Limits): Job {
  const { language, startFolder } = project;
  // A quarter of the allowance goes to the heap. The rest holds the runtime, so that garbage alone is never an MLE.
  const heapMb = limits.memoryKb / 1024 - 0.75 * (language.memoryAllowanceMb ?? 0);
  const hasLargeStack = process.platform === 'linux' || language.family === 'java';
  const stackKb = hasLargeStack ? Math.min(heapMb * 1024 * 0.9, MAX_STACK_KB) : SMALL_STACK_KB;
  const job = commandFor(language, toolchain, commandsOf(project).run, {
    ...placeholdersOf(project, folder),
    heapMb: heapMb.toFixed(0),
    stackKb: stackKb.toFixed(0),
  });
  return { ...job, programFolder: folder, startFolder, limits };
}
