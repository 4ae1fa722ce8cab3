import { clip, grouped, oneLine } from '../core/wording.ts';
import type { Concern } from './concerns.ts';
import { indent, paint } from './terminal-style.ts';

export interface Screen {
  readonly rows: number;
  readonly columns: number;
}

const MAX_LINE_LENGTH = 400;
/** A blank line and a title. */
const ROWS_A_SECTION = 2;

/** Output that goes to a file is kept as short as on a large terminal. */
export function currentScreen(): Screen {
  return { rows: process.stdout.rows || 36, columns: process.stdout.columns || MAX_LINE_LENGTH };
}

/**
 * Puts sections between `head` and `foot`. They take turns to add a line while the screen has room, and each gets at
 * least one. `elsewhere` is where the rest can be read.
 */
export function fitScreen(
  head: readonly string[],
  given: readonly Concern[],
  foot: readonly string[],
  elsewhere: string,
  { rows, columns }: Screen,
): string {
  const heightOf = (line: string): number => Math.ceil((line.length + 2) / columns);
  const sections = given
    .filter(({ lines }) => lines.length > 0)
    .map((section) => ({ ...section, shown: [] as string[] }));
  // The last row is the prompt's.
  let room =
    [...head, ...foot].reduce((left, line) => left - heightOf(line), rows - 1) - ROWS_A_SECTION * sections.length;
  for (let turn = 0; turn < rows; turn++) {
    for (const { lines, shown } of sections.filter(
      ({ lines, shown }) => shown.length === turn && turn < lines.length,
    )) {
      const line = clip(oneLine(lines[turn]), MAX_LINE_LENGTH);
      if (turn > 0 && heightOf(line) > room) continue;
      shown.push(line);
      room -= heightOf(line);
    }
  }
  const body = sections.flatMap(({ title, lines, shown }) => {
    const part = shown.length < lines.length ? ` (${shown.length} of ${grouped(lines.length)}; see ${elsewhere})` : '';
    return ['', paint.bold(title) + part, indent(shown.join('\n'))];
  });
  return `${[...head.map(oneLine), ...body, ...foot.map(oneLine)].join('\n')}\n`;
}
