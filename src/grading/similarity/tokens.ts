// Turns source code into the tokens that outlast a change of comments, layout or wording.

import { createContext, Script } from 'node:vm';
import Prism from 'prismjs';
import 'prismjs/components/prism-c.js';
import 'prismjs/components/prism-cpp.js';
import 'prismjs/components/prism-go.js';
import 'prismjs/components/prism-java.js';
import 'prismjs/components/prism-pascal.js';
import 'prismjs/components/prism-python.js';
import 'prismjs/components/prism-rust.js';
import 'prismjs/components/prism-typescript.js';
import { remembered } from '../../platform/remembered.ts';
import type { Family } from '../../submission/language-schema.ts';

export interface Token {
  readonly text: string;
  /** The author chose it, and a copier could choose another. */
  readonly isName: boolean;
  /** From 0. */
  readonly line: number;
}

const GRAMMAR_OF: Readonly<Record<Family, string>> = {
  c: 'cpp',
  java: 'java',
  go: 'go',
  python: 'python',
  node: 'typescript',
  rust: 'rust',
  pascal: 'pascal',
};

/** The rules of Prism's that are used. Its others tell names apart by their spelling, which renaming would upset. */
const ROLES: Readonly<Record<string, 'ignored' | 'literal' | 'keyword'>> = {
  comment: 'ignored',
  hashbang: 'ignored',
  directive: 'ignored',
  'triple-quoted-string': 'ignored',
  imports: 'ignored',
  string: 'literal',
  char: 'literal',
  regex: 'literal',
  'raw-string': 'literal',
  'template-string': 'literal',
  'string-interpolation': 'literal',
  keyword: 'keyword',
  boolean: 'keyword',
};

const IMPORTS = /^[ \t]*(?:#\s*include|import|from(?= [\w.]+ import)|package|using namespace|uses?)\b[^\n;]*/m;
/** A name, a number or one sign. A formatter may add or drop the signs that are left out. */
const PIECE = /([\p{L}_$][\p{L}\p{N}_$]*)|\d\w*|[^\s{}();,\\]|\n/gu;

const MAX_MS = 2000;
const TOKENIZE = new Script('tokenize()');
const context = createContext();

const rulesOf = remembered((grammar: Prism.Grammar): Prism.Grammar => {
  const rules = Object.entries(grammar).filter(([name]) => Object.hasOwn(ROLES, name));
  const isKeyword = ([name]: [string, unknown]): boolean => ROLES[name] === 'keyword';
  return Object.fromEntries([
    ...rules.filter((rule) => !isKeyword(rule)),
    ['imports', IMPORTS],
    ...rules.filter(isKeyword),
  ]);
});

function textOf(stream: Prism.TokenStream): string {
  if (typeof stream === 'string') return stream;
  return Array.isArray(stream) ? stream.map(textOf).join('') : textOf(stream.content);
}

/**
 * Prism's patterns take quadratic time on text such as thousands of open brackets, and nothing but a script's timeout can
 * stop a pattern. Such a file is then read with its comments and strings as code.
 */
function partsOf(source: string, grammar: Prism.Grammar): (string | Prism.Token)[] {
  try {
    return TOKENIZE.runInContext(Object.assign(context, { tokenize: () => Prism.tokenize(source, rulesOf(grammar)) }), {
      timeout: MAX_MS,
    });
  } catch {
    return [source];
  }
}

/** A language of no family is read as if it were like C. */
export function tokensOf(source: string, family: Family | undefined): Token[] {
  const tokens: Token[] = [];
  const spelling = (text: string): string => (family === 'pascal' ? text.toLowerCase() : text);
  let line = 0;
  for (const part of partsOf(source, Prism.languages[family ? GRAMMAR_OF[family] : 'clike'])) {
    if (typeof part === 'string') {
      for (const [text, name] of part.matchAll(PIECE)) {
        if (text === '\n') line++;
        else tokens.push({ text: spelling(text), isName: name !== undefined, line });
      }
      continue;
    }
    const [role, text] = [ROLES[part.type], textOf(part)];
    if (role !== 'ignored') tokens.push({ text: role === 'literal' ? '"' : spelling(text), isName: false, line });
    if (role !== 'keyword') line += text.split('\n').length - 1;
  }
  return tokens;
}
