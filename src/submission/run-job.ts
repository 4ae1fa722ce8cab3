import type { Job, Limits } from '../sandbox/types.ts';
import type { Program } from './build.ts';
import { classpathOf, commandFor } from './commands.ts';

const INPUT_FILE = 'input.txt';
/** The JVM takes no larger stack. */
const MAX_STACK_KB = 1024 * 1024;
/** V8 counts on having the stack that it is told of, and only the box can raise the system's limit. */
const PLAIN_STACK_KB = 984;

export interface RunSettings {
  readonly limits: Limits;
  readonly isConfined: boolean;
  /** Whether the program gets a file name as its argument. */
  readonly takesFile: boolean;
}

export function runJob({ project, toolchain, folder }: Program, { limits, isConfined, takesFile }: RunSettings): Job {
  const { language, entry, main } = project;
  // A quarter of the allowance goes to the heap. The rest holds the runtime, so that garbage alone is never an MLE.
  const heapMb = limits.memoryKb / 1024 - 0.75 * (language.memoryAllowanceMb ?? 0);
  const stackKb = isConfined || language.id === 'java' ? Math.min(heapMb * 1024 * 0.9, MAX_STACK_KB) : PLAIN_STACK_KB;
  const placeholders = {
    build: folder,
    entry,
    main,
    classpath: classpathOf(project, folder),
    heapMb: heapMb.toFixed(0),
    stackKb: stackKb.toFixed(0),
  };
  const job = commandFor(language, toolchain, language.run, placeholders);
  return {
    ...job,
    command: takesFile ? [...job.command, INPUT_FILE] : job.command,
    readable: [...job.readable, folder],
    inputFile: takesFile ? INPUT_FILE : undefined,
    limits,
  };
}
