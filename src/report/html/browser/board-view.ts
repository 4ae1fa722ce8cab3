import { BLANK, type Board, cellsOf, formatTiles, rowsOf } from '../../../puzzle/board.ts';
import { element } from './dom.ts';

/** Draws a board in `root`, and returns the function that slides its tiles to another. */
export function createBoardView(root: HTMLElement, goal: Board): (board: Board) => void {
  const tiles = goal.tiles.map((_, tile) =>
    tile === BLANK ? element('span', '', 'blank') : element('span', `${tile}`),
  );
  root.style.setProperty('--rows', `${goal.rows}`);
  root.style.setProperty('--columns', `${goal.columns}`);
  root.replaceChildren(...tiles);
  return (board) => {
    for (const [tile, cell] of cellsOf(board).entries()) {
      tiles[tile].style.translate = `${(cell % board.columns) * 100}% ${Math.floor(cell / board.columns) * 100}%`;
      tiles[tile].classList.toggle('home', goal.tiles[cell] === tile);
    }
    root.setAttribute(
      'aria-label',
      rowsOf(board)
        .map((row) => formatTiles(row, 'blank'))
        .join(', '),
    );
  };
}
