import { plural, quoted } from '../core/wording.ts';
import { type Board, blankCell, formatTiles, sameTiles } from '../puzzle/board.ts';
import { DIRECTION_NAMES, LETTERS, moveBetween, replay, respell } from '../puzzle/moves.ts';
import type { Answer, Claim } from './answer-reader.ts';
import type { Contract } from './contract.ts';
import { lowerBoundOf, type SolvableReference, type SolvedTask } from './reference.ts';

export const REASONS = [
  'malformed',
  'illegal-move',
  'not-solved',
  'not-shortest',
  'wrong-count',
  'said-unsolvable',
  'said-solvable',
  'too-long',
  'not-smallest',
  'wrong-value',
  'wrong-nodes',
] as const;
export type Reason = (typeof REASONS)[number];

interface Path {
  /** The program's moves in udlr, if it gave any. */
  readonly moves?: string;
  /** How many of them were made before it went wrong. */
  readonly step?: number;
  /** Its answer, where that is no path. */
  readonly answer?: string;
}

export type Outcome = Path &
  (
    | { readonly verdict: 'AC'; readonly extraMoves: number }
    | { readonly verdict: 'WA'; readonly reason: Reason; readonly message: string }
    | { readonly verdict: 'JE'; readonly message: string }
  );

export function wrong(reason: Reason, message: string, path: Path = {}): Outcome {
  return { verdict: 'WA', reason, message, ...path };
}

export function describeJump(place: number, { tiles }: Board): string {
  return `Board ${place} of the path, ${formatTiles(tiles)}, is not one move from the one before.`;
}

export function checkAnswer(contract: Contract, solved: SolvedTask, answer: Answer): Outcome {
  const { reference } = solved;
  if (answer.kind === 'malformed') return wrong('malformed', answer.message);
  if (answer.kind === 'unsolvable') {
    if (reference.kind === 'unsolvable') return { verdict: 'AC', extraMoves: 0, answer: answer.kind };
    const { length } = reference.moves;
    const truth = length === 0 ? 'is already solved, and needs no moves' : `can be solved in ${plural(length, 'move')}`;
    return wrong('said-unsolvable', `The program called this board unsolvable, but it ${truth}.`, {
      answer: answer.kind,
    });
  }
  if (reference.kind === 'unsolvable') {
    const said = answer.moves === '' && answer.count === undefined ? 'printed no answer' : 'printed a solution';
    const remedy = contract.call?.function
      ? 'Test the parity of the tiles.'
      : `Test the parity of the tiles, and print ${quoted(contract.output.unsolvable ?? '')}.`;
    return wrong('said-solvable', `This board cannot be solved, but the program ${said}. ${remedy}`, {
      moves: answer.moves,
      answer: answer.count?.toString(),
    });
  }
  if (reference.kind === 'bounded' && (contract.rules.shortest || contract.rules.smallest))
    return { verdict: 'JE', message: 'The problem asks for a shortest path, and none is known for this board.' };
  if (answer.fault) return wrong('illegal-move', answer.fault, { moves: answer.moves, step: answer.moves?.length });
  if (answer.boards) return checkBoards(contract, solved, reference, answer, answer.boards);
  if (answer.moves !== undefined) return checkMoves(contract, solved, reference, { ...answer, moves: answer.moves });
  const shortest = reference.moves;
  const given = { answer: String(answer.count) };
  if (answer.count === shortest.length) return { verdict: 'AC', extraMoves: 0, ...given };
  return wrong(
    'wrong-count',
    `The program printed ${answer.count}, but a shortest path has ${plural(shortest.length, 'move')}.`,
    given,
  );
}

function checkBoards(
  contract: Contract,
  solved: SolvedTask,
  reference: SolvableReference,
  claim: Claim,
  boards: readonly Board[],
): Outcome {
  if (!sameTiles(boards[0], solved.start)) {
    return wrong(
      'malformed',
      `The path must start with the given board, but starts with ${formatTiles(boards[0].tiles)}.`,
    );
  }
  let moves = '';
  for (let step = 0; step + 1 < boards.length; step++) {
    const letter = moveBetween(boards[step], boards[step + 1]);
    if (!letter) {
      return wrong('illegal-move', describeJump(step + 2, boards[step + 1]), { moves, step });
    }
    moves += letter;
  }
  return checkMoves(contract, solved, reference, { ...claim, moves });
}

function checkMoves(
  contract: Contract,
  solved: SolvedTask,
  reference: SolvableReference,
  { moves, count }: Claim & { moves: string },
): Outcome {
  const { rules, output } = contract;
  const spell = (path: string): string => quoted(respell(path, LETTERS, output.letters), 100);
  const { board, made } = replay(solved.start, moves);
  const length = plural(moves.length, 'move');
  if (made < moves.length) {
    const blank = blankCell(board);
    const place = `row ${Math.floor(blank / board.columns) + 1}, column ${(blank % board.columns) + 1}`;
    const direction = DIRECTION_NAMES[LETTERS.indexOf(moves[made])];
    const message = `Move ${made + 1}, ${spell(moves[made])}, would take the blank ${direction} from ${place}, off the board.`;
    return wrong('illegal-move', message, { moves, step: made });
  }
  if (!sameTiles(board, solved.goal)) {
    const message =
      moves === ''
        ? 'The program printed no moves, but the board is not solved.'
        : `After ${length} the board is ${formatTiles(board.tiles)}, and not the goal, ${formatTiles(solved.goal.tiles)}.`;
    return wrong('not-solved', message, { moves, step: made });
  }
  const shortest = reference.moves;
  const extraMoves = Math.max(0, moves.length - shortest.length);
  if (moves.length < lowerBoundOf(reference)) {
    return {
      verdict: 'JE',
      message: `The program's path of ${length} beats the reference's ${lowerBoundOf(reference)}.`,
      moves,
    };
  }
  if (count !== undefined && count !== moves.length) {
    return wrong('wrong-count', `The program printed the count ${count}, but its path has ${length}.`, { moves });
  }
  if (extraMoves > 0 && (rules.shortest || rules.smallest)) {
    const message = `The path solves the board in ${length}, but a shortest path has ${shortest.length}.`;
    return wrong('not-shortest', message, { moves });
  }
  if (rules.maxMoves !== undefined && moves.length > rules.maxMoves) {
    return wrong('too-long', `The path has ${length}, but at most ${rules.maxMoves} are allowed.`, {
      moves,
      step: rules.maxMoves,
    });
  }
  if (rules.smallest && moves !== shortest) {
    const step = [...moves].findIndex((letter, index) => letter !== shortest[index]);
    if (spell(moves[step]) < spell(shortest[step])) {
      return { verdict: 'JE', message: `The program's path comes before the reference's, ${spell(shortest)}.`, moves };
    }
    const message = `The path is a shortest one, but ${spell(shortest)} is as short and comes first in alphabetical order.`;
    return wrong('not-smallest', message, { moves, step });
  }
  return { verdict: 'AC', extraMoves, moves };
}
