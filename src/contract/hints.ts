import { quoted } from '../core/wording.ts';
import { sameTiles, standardGoal, withTiles } from '../puzzle/board.ts';
import { LETTERS, replay, respell, solves } from '../puzzle/moves.ts';
import { type Check, checkOutput } from './check.ts';
import type { Reason } from './check-answer.ts';
import { asksPath, type Contract, readsFreely } from './contract.ts';
import type { OutputFormat } from './format.ts';
import { findPath } from './free/path.ts';
import { pathOf, type SolvedTask } from './reference.ts';

const MAX_OUTPUT = 200_000;
const MAX_TRIED_PIECES = 40;
/** With these the path does lead to the goal, so no confusion is at work. */
const VALID_PATHS: readonly Reason[] = ['not-shortest', 'not-smallest', 'too-long', 'wrong-value'];

/** A usual confusion, and how the output or the format would have to change if the program had it. */
interface Confusion {
  readonly hint: string;
  readonly output?: string;
  readonly format?: Partial<OutputFormat>;
}

function reversed(moves: string): string {
  return [...moves].reverse().join('');
}

function lineByLine(output: string, { letters }: OutputFormat, change: (moves: string) => string): string {
  return output.replace(/\S+/g, (word) =>
    [...word].every((letter) => letters.includes(letter)) ? change(word) : word,
  );
}

function moveConfusions(output: string, format: OutputFormat): Confusion[] {
  const [u, d, l, r] = format.letters;
  const otherCase =
    format.letters === format.letters.toLowerCase() ? format.letters.toUpperCase() : format.letters.toLowerCase();
  const initials = output.replace(/\b(up|down|left|right)\b/gi, (word) =>
    respell(word[0].toLowerCase(), 'udlr', format.letters),
  );
  return [
    {
      hint: 'The letters name the way that the tile moves. They must name the way that the blank moves.',
      format: { letters: d + u + r + l },
    },
    {
      hint: 'The moves are in reverse order. Print them from the first to the last.',
      output: lineByLine(output, format, reversed),
    },
    {
      hint: 'The path leads from the goal to the board. Reverse it, and turn each move round.',
      output: lineByLine(output, format, reversed),
      format: { letters: d + u + r + l },
    },
    {
      hint: `Rows and columns are swapped: ${u} and ${d} must change the row, ${l} and ${r} the column.`,
      format: { letters: l + r + u + d },
    },
    {
      hint: `The letters ${u} and ${d} are swapped: ${u} moves the blank towards the first row.`,
      format: { letters: d + u + l + r },
    },
    {
      hint: `The letters ${l} and ${r} are swapped: ${l} moves the blank towards the first column.`,
      format: { letters: u + d + r + l },
    },
    { hint: `The letters are in the wrong case. Use ${format.letters}.`, format: { letters: otherCase } },
    {
      hint: `Print each move as one letter of ${format.letters}, with nothing between them.`,
      output: initials.replace(/[ \t,'"[\]>-]/g, ''),
    },
    {
      hint: 'The program printed the number of moves. Print the moves themselves.',
      format: { answer: 'count', countPrefix: '' },
    },
  ];
}

function confusions(output: string, format: OutputFormat, { reference }: SolvedTask): Confusion[] {
  const unsolvableSpelling = /^.*(unsolv|not solv|no solution|impossible|^-1\s*$).*$/gim;
  const lines = output.split('\n');
  const pieces = [...lines, ...output.split(/[\s:=]+/)].map((piece) => piece.trim()).filter(Boolean);
  const extraText =
    'The right answer is there, with other text around it. Print debugging output and prompts to standard error.';
  return [
    ...(format.answer === 'count'
      ? [{ hint: 'The program printed the moves. Print only their number.', format: { answer: 'moves' as const } }]
      : moveConfusions(output, format)),
    ...(reference.kind === 'unsolvable'
      ? [
          {
            hint: `For an unsolvable board, print exactly ${quoted(format.unsolvable ?? '')}.`,
            output: output.replace(unsolvableSpelling, () => format.unsolvable ?? ''),
          },
        ]
      : []),
    {
      hint: format.blankLines ? 'Print an empty line between answers.' : 'Print no empty line between answers.',
      format: { blankLines: !format.blankLines },
    },
    {
      hint: extraText,
      output: lines.filter((line) => !/[\s:=]/.test(line.trim()) || line.trim() === format.unsolvable).join('\n'),
    },
    ...[
      ...pieces.slice(0, MAX_TRIED_PIECES),
      ...pieces.slice(-MAX_TRIED_PIECES),
      ...lines.slice(-MAX_TRIED_PIECES),
    ].map((piece) => ({ hint: extraText, output: piece })),
  ];
}

/** Likely causes of a wrong answer, found by trying each. They never change the verdict. */
export function hintsFor(contract: Contract, cases: readonly SolvedTask[], output: string, check: Check): string[] {
  if (check.verdict !== 'WA' || output.length > MAX_OUTPUT || VALID_PATHS.includes(check.reason)) return [];
  const solved = cases[check.caseIndex];
  if (readsFreely(contract)) return freeHints(contract, solved, output, check);
  if (
    cases.length > 1 &&
    check.caseIndex >= 1 &&
    output.trim() !== '' &&
    checkOutput(contract, cases.slice(0, 1), output).verdict === 'AC'
  ) {
    return ['Only the first board was answered. Keep reading boards until the input ends.'];
  }
  // A confused program may also be taking the long way.
  const rules = { shortest: false, smallest: false };
  const explains = ({ output: changed = output, format }: Confusion): boolean => {
    // Anything becomes a solved board's answer if all of it is cut away.
    if (changed.trim() === '' && pathOf(solved) !== '') return false;
    const retry = checkOutput({ ...contract, rules, output: { ...contract.output, ...format } }, cases, changed);
    return retry.verdict === 'AC' || retry.caseIndex > check.caseIndex + 2;
  };
  const isUnreadable = check.reason === 'malformed';
  const found = confusions(output, contract.output, solved).find(
    (confusion) => (isUnreadable || confusion.output?.trim() !== '') && explains(confusion),
  );
  return found ? [found.hint] : otherGoalHint(solved, check);
}

/** A free text has no wrong layout, so only the meaning of its moves can be confused. */
function freeHints(contract: Contract, solved: SolvedTask, output: string, check: Check): string[] {
  if (!asksPath(contract) || contract.output.answer === 'count') return [];
  const { moves = '' } = check;
  const turned = respell(moves, LETTERS, 'durl');
  const mover = contract.output.letters.toLowerCase() === 'durl' ? 'the tile' : 'the blank';
  const { start, goal } = solved;
  const causes: [path: string, hint: string][] = [
    [turned, `Each move is turned round. It must name the way that ${mover} moves.`],
    [reversed(moves), 'The moves are in reverse order. Give them from the first to the last.'],
    [reversed(turned), 'The path leads from the goal to the board. Reverse it, and turn each move round.'],
  ];
  const cause = moves.length > 1 && causes.find(([path]) => solves(solved, path));
  if (cause) return [cause[1]];
  const isReversed = findPath(output, { start: goal, goal: start }, { ...contract.output, notation: ['boards'] });
  return isReversed?.kind === 'solves' && isReversed.attempt.moves !== ''
    ? ['The boards lead from the goal to the start. Give them in the other order.']
    : otherGoalHint(solved, check);
}

function otherGoalHint({ start, goal }: SolvedTask, check: Check): string[] {
  if (check.verdict !== 'WA' || check.reason !== 'not-solved' || !check.moves) return [];
  const { board } = replay(start, check.moves);
  const usualGoals = [standardGoal(goal), withTiles(goal, [...goal.tiles.keys()])];
  return usualGoals.some((usual) => sameTiles(usual, board))
    ? ['The path ends on the goal of another version of the puzzle.']
    : [];
}
