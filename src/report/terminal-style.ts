import chalk, { Chalk, type ChalkInstance } from 'chalk';
import Table from 'cli-table3';
import type { Verdict } from '../results/report-schema.ts';

/** Chalk follows the terminal and FORCE_COLOR, but not NO_COLOR. */
export const paint: ChalkInstance = process.env.NO_COLOR ? new Chalk({ level: 0 }) : chalk;

const COLOURS = {
  AC: 'green',
  WA: 'red',
  TLE: 'yellow',
  MLE: 'yellow',
  OLE: 'yellow',
  RE: 'magenta',
  CE: 'blue',
  JE: 'cyan',
  SKIP: 'gray',
} as const;

export function paintVerdict(verdict: Verdict): string {
  return paint.bold[COLOURS[verdict]](verdict);
}

const BORDERS = [
  'top',
  'top-mid',
  'top-left',
  'top-right',
  'bottom',
  'bottom-mid',
  'bottom-left',
  'bottom-right',
  'left',
  'left-mid',
  'mid',
  'mid-mid',
  'right',
  'right-mid',
  'middle',
];
/** The library's layout is quadratic in the rows. */
const ROWS_AT_ONCE = 200;

/** Borderless columns. `align` has an l or an r for each. */
export function columns(head: readonly string[], rows: readonly string[][], align: string): string {
  const table = new Table({
    head: head.map((title) => paint.dim(title)),
    chars: Object.fromEntries(BORDERS.map((name) => [name, ''])),
    style: { head: [], border: [], 'padding-left': 2, 'padding-right': 0, compact: true },
    colAligns: [...align].map((side) => (side === 'r' ? 'right' : 'left')),
  });
  table.push(...rows.slice(0, ROWS_AT_ONCE));
  const text = table.toString().replace(/ +$/gm, '');
  return rows.length > ROWS_AT_ONCE ? `${text}\n${columns([], rows.slice(ROWS_AT_ONCE), align)}` : text;
}

export function indent(text: string, spaces = 2): string {
  return text.replace(/^(?=.)/gm, ' '.repeat(spaces));
}
