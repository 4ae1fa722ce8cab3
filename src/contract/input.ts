import { at, InputError } from '../core/errors.ts';
import { BLANK, type Board, cellCount, formatTiles, rowsOf, type Task, withTiles } from '../puzzle/board.ts';
import { goalOfSize } from '../puzzle/goals.ts';
import { isPermutation, isSide } from '../puzzle/parse.ts';
import { parseBoards } from '../puzzle/parse-list.ts';
import type { InputFormat } from './format.ts';

/** Single spaces and exactly one final newline: real solutions break on anything else. */
export function writeInput(format: InputFormat, tasks: readonly Task[]): string {
  const blocks = tasks.map(({ start, goal }) =>
    format.withGoal ? `${writeBoard(format, start)}\n${writeBoard(format, goal)}` : writeBoard(format, start),
  );
  if (format.cases === 'counted') blocks.unshift(String(tasks.length));
  return `${blocks.join(format.blankLines ? '\n\n' : '\n')}\n`;
}

export function writeBoard({ layout, blank, sizeLine }: InputFormat, board: Board): string {
  const rows = layout === 'grid' ? rowsOf(board) : [board.tiles];
  const lines = rows.map((row) => formatTiles(row, blank, layout === 'compact' ? '' : ' '));
  return (sizeLine ? [sizeWords(board).join(' '), ...lines] : lines).join('\n');
}

export function sizeWords({ rows, columns }: Board): number[] {
  return rows === columns ? [rows] : [rows, columns];
}

/** The inverse of `writeInput`, which also takes boards as people type them. */
export function readInput(format: InputFormat, goal: Board, text: string, source: string): Task[] {
  const perCase = format.withGoal ? 2 : 1;
  const boards = boardsAsWritten(format, goal, text, perCase) ?? boardsAsTyped(format, goal, text, source, perCase);
  if (boards.length === 0) throw new InputError(`${source} holds no board. Give the input that the program read.`);
  if (boards.length % perCase !== 0) throw new InputError(`${source}: the last board has no goal after it. Add one.`);
  if (format.cases === 'single' && boards.length > perCase) {
    throw new InputError(
      (option) =>
        `${source} holds ${boards.length} boards, but this problem has one in each input. Split it, or choose another problem with ${option('problem')}.`,
    );
  }
  return Array.from({ length: boards.length / perCase }, (_, index) => {
    const start = boards[index * perCase];
    return { start, goal: format.withGoal ? boards[index * 2 + 1] : at(source, () => goalOfSize(goal, start)) };
  });
}

/** Undefined unless the text keeps to the format. Only the format tells a count, or a size, from a small board. */
function boardsAsWritten(format: InputFormat, goal: Board, text: string, perCase: number): Board[] | undefined {
  const lines = text.split(/\r?\n/).filter(Boolean);
  const isCounted = format.cases === 'counted';
  const boards: Board[] = [];
  for (let next = isCounted ? 1 : 0; next < lines.length;) {
    const [rows, columns = rows, ...surplus] = format.sizeLine ? lines[next++].split(' ').map(Number) : sizeWords(goal);
    if (!isSide(rows) || !isSide(columns) || surplus.length > 0) return undefined;
    const height = format.layout === 'grid' ? rows : 1;
    const written = lines.slice(next, next + height);
    const words = written.flatMap((line) => line.split(format.layout === 'compact' ? '' : ' '));
    const tiles = words.map((word) => (word === format.blank ? BLANK : Number(word)));
    const board = withTiles({ rows, columns }, tiles);
    if (tiles.length !== cellCount(board) || !isPermutation(tiles)) return undefined;
    if (writeBoard({ ...format, sizeLine: false }, board) !== written.join('\n')) return undefined;
    boards.push(board);
    next += height;
  }
  return isCounted && lines[0] !== String(boards.length / perCase) ? undefined : boards;
}

function boardsAsTyped(format: InputFormat, goal: Board, text: string, source: string, perCase: number): Board[] {
  if (!format.sizeLine) return parseBoards(text, source, goal, perCase);
  return parseBoards(text.replace(/^\d+ \d+\r?\n(?=(\S+ ){2})/gm, '\n'), source, undefined, perCase);
}
