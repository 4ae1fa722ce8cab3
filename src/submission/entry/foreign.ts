import { extname } from 'node:path/posix';
import { refusal } from '../../core/diagnostic-errors.ts';
import type { InputError } from '../../core/errors.ts';
import type { Language } from '../language-schema.ts';
import { languageOf } from './source.ts';

/** Languages that solvers are written in, and that are not built in. */
const NAMES: Readonly<Record<string, string>> = {
  '.adb': 'Ada',
  '.asm': 'assembly',
  '.clj': 'Clojure',
  '.cr': 'Crystal',
  '.cs': 'C#',
  '.dart': 'Dart',
  '.erl': 'Erlang',
  '.ex': 'Elixir',
  '.exs': 'Elixir',
  '.f90': 'Fortran',
  '.fs': 'F#',
  '.groovy': 'Groovy',
  '.hs': 'Haskell',
  '.ipynb': 'a notebook that is damaged or not in Python',
  '.jl': 'Julia',
  '.kt': 'Kotlin',
  '.lisp': 'Lisp',
  '.lsp': 'Lisp',
  '.lua': 'Lua',
  '.m': 'MATLAB or Objective-C',
  '.ml': 'OCaml',
  '.nim': 'Nim',
  '.php': 'PHP',
  '.pl': 'Perl or Prolog',
  '.r': 'R',
  '.rb': 'Ruby',
  '.rkt': 'Racket',
  '.scala': 'Scala',
  '.scm': 'Scheme',
  '.swift': 'Swift',
  '.vb': 'Visual Basic',
  '.zig': 'Zig',
};

export interface ForeignSource {
  readonly path: string;
  readonly languageName: string;
}

/** The first file in a language that is not among `languages`. */
export function foreignSource(
  files: readonly { path: string }[],
  languages: readonly Language[],
): ForeignSource | undefined {
  return files
    .map(({ path }) => ({ path, languageName: NAMES[extname(path).toLowerCase()] }))
    .find(({ path, languageName }) => languageName && !languageOf(path, languages));
}

export function cannotRun(name: string, { path, languageName }: ForeignSource): InputError {
  return refusal('unknown-language', { name, path, language: languageName });
}
