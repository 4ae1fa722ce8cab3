import { oneLine } from '../../core/wording.ts';

const NAMED: Readonly<Record<string, string>> = {
  '\\': '\\textbackslash{}',
  '^': '\\textasciicircum{}',
  '~': '\\textasciitilde{}',
  '<': '\\textless{}',
  '>': '\\textgreater{}',
  '|': '\\textbar{}',
};

/** Text that LaTeX prints and does not obey. */
export function latexText(text: string): string {
  return (
    oneLine(text)
      .replace(/[\\^~<>|#$%&_{}]/g, (character) => NAMED[character] ?? `\\${character}`)
      // These pairs would be joined into one dash or quotation mark.
      .replace(/([-`'])(?=\1)/g, '$1{}')
  );
}

export function latexCode(text: string): string {
  return `\\texttt{${latexText(text)}}`;
}
