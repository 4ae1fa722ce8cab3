// The questions other than a path. Each checks a program's text against an answer that the judge works out.

import { clip, plural, quoted } from '../core/wording.ts';
import { BLANK, type Board, formatTiles, sameTiles } from '../puzzle/board.ts';
import { type Estimate, estimator } from '../puzzle/estimates.ts';
import { LETTERS, neighboursOf, respell, solves } from '../puzzle/moves.ts';
import { type Outcome, wrong } from './check-answer.ts';
import type { Contract, Question, Rules } from './contract.ts';
import type { OutputFormat } from './format.ts';
import { lacking, numberIn, saysUnsolvable } from './free/answer.ts';
import { findBoards } from './free/boards.ts';
import { directionsIn, lettersIn } from './free/notations.ts';
import { pathOf, type SolvedTask } from './reference.ts';

type Checker = (text: string, task: SolvedTask, contract: Contract) => Outcome;

const YES = /^(true|yes|1|solvable|solved)$/i;
const NO = /^(false|no|0|unsolved)$/i;
const KEPT_LENGTH = 200;

/** Right unless there is a fault. */
function outcome(given: string, fault: string | false | undefined): Outcome {
  const answer = clip(given, KEPT_LENGTH);
  return fault ? wrong('wrong-value', fault, { answer }) : { verdict: 'AC', extraMoves: 0, answer };
}

function unreadable(wanted: string, text: string): Outcome {
  return wrong('malformed', lacking(wanted, text).message);
}

function yesOrNo(property: string, isSo: (task: SolvedTask) => boolean): Checker {
  return (text, task, { output }) => {
    const word = text
      .slice(-KEPT_LENGTH)
      .match(/\w+/g)
      ?.findLast((each) => YES.test(each) || NO.test(each));
    const isDenied = /\b(not|isn't) solv/i.test(text) || (property === 'solvable' && saysUnsolvable(text, output));
    if (word === undefined && !isDenied) return unreadable('true or false', text);
    const said = !isDenied && YES.test(word ?? '');
    const fault = `The program answered ${said}, but this board is ${isSo(task) ? '' : 'not '}${property}.`;
    return outcome(String(said), said !== isSo(task) && fault);
  };
}

function number(what: string, truthOf: (task: SolvedTask) => number): Checker {
  return (text, task, { output: { labels } }) => {
    const said = numberIn(text, labels?.count);
    if (said === undefined) return unreadable('a number', text);
    return outcome(
      String(said),
      said !== truthOf(task) && `The program answered ${said}, but ${what} is ${truthOf(task)}.`,
    );
  };
}

const estimated = (estimate: Estimate) => (task: SolvedTask) => estimator(estimate, task.goal)(task.start.tiles);
const shown = ({ tiles }: Board): string => formatTiles(tiles);

function boards(faultOf: (given: readonly Board[], start: Board, rules: Rules) => string | false | undefined): Checker {
  return (text, { start }, { rules }) => {
    const given = findBoards(text, start).map(({ board }) => board);
    return given.length > 0
      ? outcome(given.map(shown).join(', '), faultOf(given, start, rules))
      : unreadable('a board', text);
  };
}

function inOrder(a: Board, b: Board): number {
  const cell = a.tiles.findIndex((tile, at) => tile !== b.tiles[at]);
  return a.tiles[cell] - b.tiles[cell];
}

function neighbourFault(given: readonly Board[], start: Board, { sorted }: Rules): string | false {
  const wanted = neighboursOf(start).sort(inOrder).map(shown);
  // A program may show the board itself first.
  const said = given.slice(Number(sameTiles(given[0], start) && given.length > wanted.length)).map(shown);
  const stray = said.find((board) => !wanted.includes(board));
  if (stray) return `The program gave ${stray}, which is not one move from the board.`;
  const missing = wanted.find((board) => !said.includes(board));
  if (missing) return `The program left out the neighbour ${missing}.`;
  if (said.length > wanted.length) return 'The program gave a neighbour twice.';
  return Boolean(sorted) && said.join() !== wanted.join() && 'The neighbours are right, but not in ascending order.';
}

function twinFault([twin]: readonly Board[], start: Board): string | false {
  const moved = twin.tiles.filter((tile, cell) => tile !== start.tiles[cell]);
  return (
    (moved.length !== 2 || moved.includes(BLANK)) &&
    `${shown(twin)} is not the board with two tiles swapped. The blank is no tile.`
  );
}

/** Each inner list is a path. Without inner lists, each line is, or each item of the one list. */
function pathsIn(text: string, format: OutputFormat): string[] {
  const movesIn = (piece: string): string => directionsIn(piece, format).join('') || lettersIn(piece, format).join('');
  if (/\[\s*\[/.test(text)) return (text.match(/\[[^[\]]*\]/g) ?? []).map(movesIn);
  const isOneListOfLetters = /^\s*\[[^\n]*\]\s*$/.test(text) && directionsIn(text, format).length === 0;
  return text
    .split(isOneListOfLetters ? ',' : '\n')
    .map(movesIn)
    .filter(Boolean);
}

const allPaths: Checker = (text, task, { output: format }) => {
  const paths = pathsIn(text, format);
  const length = pathOf(task)?.length;
  const spell = (path: string): string => quoted(respell(path, LETTERS, format.letters), 60);
  const stray = paths.find((path) => path.length !== length || !solves(task, path));
  const { size } = new Set(paths);
  const fault =
    (stray !== undefined &&
      `The path ${spell(stray)} ${solves(task, stray) ? 'is not a shortest one' : 'does not solve the board'}.`) ||
    (size < paths.length && 'The program gave a path twice.') ||
    (size !== task.pathCount &&
      `The board has ${plural(task.pathCount ?? 0, 'shortest path')}, but the program gave ${size}.`);
  return outcome(paths.join(' '), fault);
};

export const CHECKERS: Readonly<Record<Exclude<Question, 'path'>, Checker>> = {
  solvable: yesOrNo('solvable', ({ reference }) => reference.kind !== 'unsolvable'),
  solved: yesOrNo('the goal', ({ start, goal }) => sameTiles(start, goal)),
  manhattan: number('the Manhattan distance, which leaves out the blank,', estimated('manhattan')),
  misplaced: number('the number of misplaced tiles, which leaves out the blank,', estimated('misplaced')),
  size: number('the number of rows', ({ start }) => start.rows),
  board: boards(
    ([given], start) => !sameTiles(given, start) && `The program gave ${shown(given)}, which is another board.`,
  ),
  neighbours: boards(neighbourFault),
  twin: boards(twinFault),
  'all-paths': allPaths,
};
