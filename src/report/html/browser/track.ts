import { grouped, plural } from '../../../core/wording.ts';
import { sameTiles, type Task } from '../../../puzzle/board.ts';
import { LETTERS, replay, respell } from '../../../puzzle/moves.ts';
import { KEPT_MOVES } from '../../../results/kept.ts';
import { createBoardView } from './board-view.ts';
import { element, find } from './dom.ts';

export interface Path {
  readonly moves: string;
  /** How many moves were made before it went wrong. */
  readonly step?: number;
  /** Why there are no moves to show. */
  readonly absence?: string;
}

/** One board with its moves. */
export interface Track {
  /** How many of the moves can be made. */
  readonly length: number;
  show(position: number): void;
}

export function createTrack(root: HTMLElement, { start, goal }: Task, path: Path, letters: string): Track {
  const { moves, step, absence } = path;
  const drawBoard = createBoardView(find(root, '.board'), goal);
  const spelled = respell(moves, LETTERS, letters);
  const marks = [...spelled].map((letter, index) => element('span', letter, index === step ? 'wrong' : ''));
  const [status, line] = [find(root, '.status'), find(root, '.moves')];
  const { made: length } = replay(start, moves);
  const mayBeCut = moves.length === KEPT_MOVES;
  line.replaceChildren(...marks);
  line.hidden = moves === '';

  function describe(made: number, isSolved: boolean): string {
    if (made === step && step < moves.length) {
      return `Move ${grouped(step + 1)}, “${spelled[step]}”, ${step === length ? 'leaves the board' : 'goes wrong'}`;
    }
    if (made < moves.length) return `Move ${grouped(made)} of ${mayBeCut ? 'the first ' : ''}${grouped(moves.length)}`;
    if (isSolved) return `Solved in ${plural(made, 'move')}`;
    return mayBeCut && made !== step
      ? `Only ${plural(made, 'move')} are kept`
      : `Not solved after ${plural(made, 'move')}`;
  }

  function show(position: number): void {
    const { board, made } = replay(start, moves.slice(0, position));
    const isSolved = sameTiles(board, goal);
    drawBoard(board);
    status.textContent = absence ?? describe(made, isSolved);
    root.dataset.state = made === step ? 'wrong' : isSolved ? 'solved' : '';
    for (const [index, mark] of marks.entries()) mark.classList.toggle('made', index < made);
    line.scrollTop = (marks[Math.min(made, marks.length - 1)]?.offsetTop ?? 0) - line.clientHeight / 2;
  }

  return { length, show };
}
