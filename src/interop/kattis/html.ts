import { writeAnswers } from '../../contract/write-answers.ts';
import { xmlText } from '../../core/xml-text.ts';
import type { Test } from '../../problem/test-set.ts';
import type { Settings } from '../validator/settings.ts';
import type { PackageLimits } from './limits.ts';
import type { Markup } from './markup.ts';
import { statementBody } from './statement.ts';

const HTML: Markup = {
  heading: (text) => `<h2>${xmlText(text)}</h2>`,
  // A <p> may not hold a <pre>.
  paragraph: (sentences) => `<div>${sentences}</div>`,
  code: (text) => `<code>${xmlText(text)}</code>`,
  size: (size) => xmlText(size.replace('x', ' × ')),
  // Browsers drop the first newline, which must not be the text's own.
  block: (text) => `<pre>\n${xmlText(text)}</pre>`,
};

const STYLE = 'body { max-width: 45em; margin: 2em auto; font-family: sans-serif } code, pre { white-space: pre-wrap }';

/** DOMjudge shows this page as it is, so it has the limits and samples that the other tools add to the LaTeX. */
export function htmlStatement(
  title: string,
  settings: Settings,
  { seconds, memory }: PackageLimits,
  samples: readonly Test[],
): string {
  const lines = [
    '<!doctype html>',
    '<html lang="en">',
    '<meta charset="utf-8">',
    `<title>${xmlText(title)}</title>`,
    `<style>${STYLE}</style>`,
    `<h1>${xmlText(title)}</h1>`,
    `<p>Time limit: ${seconds} s. Memory limit: ${memory} MB.</p>`,
    ...statementBody(settings, HTML),
    ...samples.flatMap(({ input, cases }, index) => [
      HTML.heading(`Sample input ${index + 1}`),
      HTML.block(input),
      HTML.heading(`Sample output ${index + 1}`),
      HTML.block(writeAnswers(settings, cases)),
    ]),
    '</html>',
  ];
  return `${lines.join('\n')}\n`;
}
