// The names under which a program may look for its input, where an assignment leaves them to the student.

import { basename, extname } from 'node:path/posix';
import { OUTPUT_NAME } from '../core/invocation.ts';
import { stringsIn } from './adapt/data-files.ts';
import { routeTo } from './adapt/edits.ts';
import type { Project } from './project.ts';

const MAX_NAMES = 60;
const PLAIN_PATH = /^(?:[\w-][\w .-]*\/)*[\w-][\w .-]*$/;
/** `Input{n}.txt`, `input%d.txt`, and the `Input` of `"Input" + n + ".txt"`. */
const NUMBERED = /^([\w/]*in[\w-]*?)(?:\{[^{}]*\}|%[ds])?(\.\w+)?$/i;

/** The names that fit a pattern such as `*.txt`, among the program's strings and its own files. */
export function inputNames(project: Project, pattern: string): string[] {
  const fits = new RegExp(`^${pattern.split('*').map(RegExp.escape).join('.*')}$`, 'i');
  const strings = stringsIn(project).map((text) => text.replace(/^\.\//, ''));
  const numbered = strings
    .filter((text) => /input/i.test(text) && (!extname(text) || /[{%]/.test(text)))
    .flatMap((text) => {
      const [, stem, extension = extname(pattern)] = NUMBERED.exec(text) ?? [];
      return stem ? [...'123456789'].map((digit) => stem + digit + extension) : [];
    });
  const own = project.files
    .filter(({ path }) => !project.used.includes(path))
    .map(({ path }) => routeTo(path, project.startFolder));
  const names = [...strings, ...own, ...numbered].filter(
    (name) => PLAIN_PATH.test(name) && fits.test(basename(name)) && !OUTPUT_NAME.test(name),
  );
  return [...new Set(names)].slice(0, MAX_NAMES);
}
