// Values that a program names in its own words, such as `cost_of_path: 3` or "It expanded a total of 1,200 nodes."

import type { Labels } from '../format.ts';

const NUMBER = /(?<![\w.]|[A-Za-z]\*)-?\d+(?:,\d{3}(?!\d))*(?:\.\d+)?(?:e[-+]?\d+)?/gi;
const LONE_NUMBER = /^[ \t]*(-?\d+)[ \t]*\r?$/gm;
/** A comma ends a clause, unless it parts thousands. */
const CLAUSE_END = /[\n;|]|[,.!](?!\d)/;
const CLAUSE_LENGTH = 120;
/** `max_search_depth` is the depth only where nothing else is, and a "depth limit" never is. */
const LARGEST = /\bmax(imum)?[\s_]+(\p{L}+[\s_]+)?$/iu;
const LIMIT = /^[\s_]*limit/i;
/** A trace may repeat a label on every line, and only the last counts. */
const MAX_TRIED = 200;

function patternOf(label: string): RegExp {
  const words = label
    .trim()
    .split(/[\s_]+/)
    .map(RegExp.escape);
  return new RegExp(`(?<![A-Za-z])${words.join('[ \\t_-]*')}(?![A-Za-z])`, 'gi');
}

export function numbersIn(text: string): number[] {
  return (text.match(NUMBER) ?? []).map((number) => Number(number.replaceAll(',', '')));
}

function numberBeside(text: string, label: string): number | undefined {
  const places = Array.from(text.matchAll(patternOf(label)), ({ index, 0: found }) => [index, index + found.length]);
  let largest: number | undefined;
  for (const [from, to] of places.slice(-MAX_TRIED).reverse()) {
    const before = text
      .slice(Math.max(0, from - CLAUSE_LENGTH), from)
      .split(CLAUSE_END)
      .at(-1) as string;
    const rest = text.slice(to, to + CLAUSE_LENGTH);
    const [after] = rest.split(CLAUSE_END);
    if (LIMIT.test(after)) continue;
    // "12 nodes expanded in 0.3 s" has its number before the label, and "Run 2 expanded: 12" after it.
    const leading = /^\s*[:=]/.test(after) ? undefined : /(-?\d[\d,]*)(\s+\p{L}+){0,2}\s*$/u.exec(before)?.[1];
    const below = /^[^\n\d]*:\s*\n\s*(-?\d+)[ \t]*(\r?\n|$)/.exec(rest)?.[1];
    const [number] = numbersIn(leading ?? after).concat(numbersIn(below ?? ''));
    if (LARGEST.test(before)) largest ??= number;
    else if (number !== undefined) return number;
  }
  return largest;
}

/** The last number with the first of these labels that the text has. A label n means the nth lone number. */
export function labelledNumber(text: string, labels: Labels | undefined): number | undefined {
  for (const label of [labels ?? []].flat()) {
    const lone = typeof label === 'number' ? [...text.matchAll(LONE_NUMBER)][label - 1] : undefined;
    const number = typeof label === 'string' ? numberBeside(text, label) : lone && Number(lone[1]);
    if (number !== undefined) return number;
  }
  return undefined;
}

/** What follows the first of these labels that the text has, up to the next line that starts a field. */
export function labelledText(text: string, labels: Labels): string | undefined {
  for (const label of [labels].flat()) {
    const [, ...values] = text.split(patternOf(String(label)));
    if (values.length > 0) return values.map((value) => value.split(/\n[\p{L}_ ]{1,40}[:=]/u, 1)[0]).join('\n');
  }
  return undefined;
}
