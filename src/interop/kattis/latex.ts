import { oneLine } from '../../core/wording.ts';
import type { Settings } from '../validator/settings.ts';
import type { Markup } from './markup.ts';
import { statementBody } from './statement.ts';

const NAMED: Readonly<Record<string, string>> = {
  '\\': '\\textbackslash{}',
  '^': '\\textasciicircum{}',
  '~': '\\textasciitilde{}',
  '<': '\\textless{}',
  '>': '\\textgreater{}',
  '|': '\\textbar{}',
};

/** Text that LaTeX prints and does not obey. */
function latexText(text: string): string {
  return (
    oneLine(text)
      .replace(/[\\^~<>|#$%&_{}]/g, (character) => NAMED[character] ?? `\\${character}`)
      // These pairs would be joined into one dash or quotation mark.
      .replace(/([-`'])(?=\1)/g, '$1{}')
  );
}

const LATEX: Markup = {
  heading: (text) => `\\section*{${latexText(text)}}`,
  paragraph: (sentences) => sentences,
  code: (text) => `\\texttt{${latexText(text)}}`,
  size: (size) => `$${size.replace('x', ' \\times ')}$`,
  block: (text) => `\\begin{verbatim}\n${text}\n\\end{verbatim}`,
};

export function latexStatement(title: string, settings: Settings): string {
  const head = `%% plainproblemname: ${oneLine(title)}\n\\problemname{${latexText(title)}}`;
  return `${[head, ...statementBody(settings, LATEX)].join('\n\n')}\n`;
}
