import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError } from '../core/errors.ts';
import { isFolder } from '../platform/files.ts';
import { PACKAGE_ROOT } from '../platform/paths.ts';
import { isBundled, type Problem } from './problem.ts';

/** The folders that sample submissions are sorted into. The names are Kattis's, where it has one. */
const SAMPLE_FOLDERS = {
  accepted: 'AC',
  wrong_answer: 'WA',
  time_limit_exceeded: 'TLE',
  memory_limit_exceeded: 'MLE',
  output_limit_exceeded: 'OLE',
  run_time_error: 'RE',
  compile_error: 'CE',
} as const;

export interface Sample {
  readonly path: string;
  readonly folder: keyof typeof SAMPLE_FOLDERS;
  readonly verdict: (typeof SAMPLE_FOLDERS)[keyof typeof SAMPLE_FOLDERS];
}

export function samplesFolder(problem: Problem): string {
  return isBundled(problem)
    ? join(PACKAGE_ROOT, 'submissions', problem.name)
    : join(dirname(problem.path), 'submissions');
}

export function samplesOf(problem: Problem): Sample[] {
  const root = samplesFolder(problem);
  const visibleIn = (folder: string): string[] =>
    isFolder(folder)
      ? readdirSync(folder)
          .filter((name) => !/^\.|~$/.test(name))
          .sort()
      : [];
  return visibleIn(root)
    .filter((name) => isFolder(join(root, name)))
    .flatMap((name) => {
      if (!Object.hasOwn(SAMPLE_FOLDERS, name)) {
        throw new InputError(`${join(root, name)} names no verdict. Use ${Object.keys(SAMPLE_FOLDERS).join(', ')}.`);
      }
      const folder = name as Sample['folder'];
      return visibleIn(join(root, folder)).map((file) => ({
        path: join(root, folder, file),
        folder,
        verdict: SAMPLE_FOLDERS[folder],
      }));
    });
}
