import { BLANK, type Board, cellCount, rowsOf } from './board.ts';

/** The lines of a framed picture of the board, all of one width. */
export function drawBoard(board: Board): string[] {
  const width = String(cellCount(board) - 1).length;
  const rows = rowsOf(board).map((row) =>
    row.map((tile) => String(tile === BLANK ? 'x' : tile).padStart(width)).join(' '),
  );
  const rule = '─'.repeat(rows[0].length + 2);
  return [`┌${rule}┐`, ...rows.map((row) => `│ ${row} │`), `└${rule}┘`];
}
