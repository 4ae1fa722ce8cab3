import { InputError } from '../errors.ts';
import { type Board, formatTiles, rowsOf, sameSize, standardGoal, type Task } from '../puzzle/board.ts';
import { parseBoards } from '../puzzle/parse-list.ts';
import type { InputFormat } from './options.ts';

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
  const boardsOnly = format.sizeLine ? text.replace(/^\d+ \d+\r?\n(?=(\S+ ){2})/gm, '\n') : text;
  const boards = parseBoards(boardsOnly, source, format.sizeLine ? undefined : goal, perCase);
  if (boards.length === 0) throw new InputError(`${source} holds no board. Give the input that the program read.`);
  if (boards.length % perCase !== 0) throw new InputError(`${source}: the last board has no goal after it. Add one.`);
  if (format.cases === 'single' && boards.length > perCase) {
    throw new InputError(
      `${source} holds ${boards.length} boards, but this problem has one in each input. Split it, or choose another problem with -p.`,
    );
  }
  return Array.from({ length: boards.length / perCase }, (_, index) => {
    const start = boards[index * perCase];
    return { start, goal: format.withGoal ? boards[index * 2 + 1] : goalOfSize(goal, start) };
  });
}

/** The problem's goal, or for a board of another size the standard one. */
export function goalOfSize(goal: Board, size: Pick<Board, 'rows' | 'columns'>): Board {
  return sameSize(goal, size) ? goal : standardGoal(size);
}
