import { clip, plural, printable } from '../core/wording.ts';
import type { Board } from '../puzzle/board.ts';
import { drawBoard } from '../puzzle/draw.ts';
import { LETTERS, replay, respell } from '../puzzle/moves.ts';
import { parseBoard, parseSize } from '../puzzle/parse.ts';
import type { Evidence, TestResult } from '../results/report-schema.ts';
import { describeCredit } from './figures.ts';
import { indent, paint, paintVerdict } from './terminal-style.ts';

export const COMPILER_LINES = 30;
const LABEL_WIDTH = 10;
const MAX_LINES = 12;
const MAX_LINE_LENGTH = 200;

/** A stranger's text, cut to a few lines that cannot steer the terminal. */
export function excerpt(text: string, maxLines = MAX_LINES): string {
  const lines = printable(text).trimEnd().split('\n');
  const rest = lines.length > maxLines ? [`… and ${plural(lines.length - maxLines, 'more line')}`] : [];
  return [...lines.slice(0, maxLines).map((line) => clip(line, MAX_LINE_LENGTH)), ...rest].join('\n');
}

export function labelled(label: string, text: string): string {
  return paint.dim(label.padEnd(LABEL_WIDTH)) + indent(text, LABEL_WIDTH).slice(LABEL_WIDTH);
}

function drawBoards({ size, board, goal, moves, step }: Evidence): string {
  const [start, target] = [board, goal].map((tiles) => parseBoard(tiles, parseSize(size)));
  const panels: [string, Board][] = [['board', start]];
  if (moves && step) panels.push([`after ${plural(step, 'move')}`, replay(start, moves.slice(0, step)).board]);
  panels.push(['goal', target]);
  const pictures = panels.map(([title, shown]) => [title, ...drawBoard(shown)]);
  const widths = pictures.map((lines) => Math.max(lines[0].length, lines[1].length) + 3);
  return pictures[0]
    .map((_, row) =>
      pictures
        .map((lines, at) => lines[row].padEnd(widths[at]))
        .join('')
        .trimEnd(),
    )
    .join('\n');
}

function describeShortest(shortest: string | null, letters: string): string {
  if (shortest === null) return 'none: the board is unsolvable';
  return `${respell(shortest, LETTERS, letters)} (${plural(shortest.length, 'move')})`.trim();
}

type Failure = Pick<TestResult, 'verdict' | 'reason' | 'message' | 'hints' | 'credit' | 'evidence'>;

/** One failed test in full. `rerun` is a command that repeats it. */
export function renderFailure(
  title: string,
  { verdict, reason, message, hints = [], credit, evidence }: Failure,
  letters: string,
  rerun?: string,
): string {
  const lines = [printable(message ?? ''), ...hints.map((hint) => `${paint.yellow('Hint:')} ${printable(hint)}`)];
  if (credit !== undefined) lines.push(describeCredit(verdict, credit));
  if (evidence) {
    lines.push('', drawBoards(evidence));
    if (evidence.call) lines.push(labelled('call', excerpt(evidence.call)));
    if (evidence.output !== undefined) lines.push(labelled('output', excerpt(evidence.output) || '(nothing)'));
    if (evidence.stderr) lines.push(labelled('stderr', excerpt(evidence.stderr, 2 * MAX_LINES)));
    lines.push(labelled('shortest', describeShortest(evidence.shortest, letters)));
  }
  if (rerun) lines.push(labelled('rerun', printable(rerun)));
  return `${paint.bold(title)} ${paintVerdict(verdict)}${reason ? ` (${reason})` : ''}\n${indent(lines.join('\n'))}`;
}
