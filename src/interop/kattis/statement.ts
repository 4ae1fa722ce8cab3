import { writeBoard } from '../../contract/input.ts';
import { sameTiles, standardGoal } from '../../puzzle/board.ts';
import type { Settings } from '../validator/settings.ts';
import type { Markup } from './markup.ts';

type Sentence = string | false;

const paragraph = (...sentences: Sentence[]): string => sentences.filter(Boolean).join('\n');

/** Written from the settings that the validators get, so that it cannot disagree with them. */
export function statementBody(settings: Settings, markup: Markup): string[] {
  return [
    markup.paragraph(describePuzzle(settings, markup)),
    markup.heading('Input'),
    markup.paragraph(describeInput(settings)),
    markup.heading('Output'),
    markup.paragraph(describeOutput(settings, markup)),
  ];
}

function describePuzzle({ input, goal, sizes }: Settings, { code, size, block }: Markup): string {
  const frames = sizes.map(size).join(' or ');
  const drawing = writeBoard({ ...input, layout: 'grid', sizeLine: false }, goal);
  return paragraph(
    `A frame of ${frames} cells (rows by columns) holds tiles numbered from 1, and one blank, written ${code(input.blank)}.`,
    'A move swaps the blank with the tile above it, below it, to its left or to its right.',
    input.withGoal
      ? 'The task is to turn a board into its goal.'
      : sameTiles(goal, standardGoal(goal))
        ? 'The goal is to have the tiles in rising order, row by row, with the blank last.'
        : paragraph(
            `The goal is this board:\n${block(drawing)}`,
            input.sizeLine && 'On any other size it is the tiles in rising order, with the blank last.',
          ),
  );
}

function describeInput({ input, output, maxBoards }: Settings): string {
  const cases = {
    single: 'The input holds one case.',
    'until-end': `Cases follow one another until the input ends. There are at most ${maxBoards}.`,
    counted: `The first line holds the number of cases, at most ${maxBoards}. The cases follow.`,
  };
  const layouts = {
    line: 'one line with its cells, row by row, separated by spaces',
    grid: 'one line for each row, with spaces between the cells',
    compact: 'one line with its cells, row by row, without spaces',
  };
  return paragraph(
    cases[input.cases],
    input.blankLines && input.cases === 'counted' && 'An empty line comes before each case.',
    input.blankLines && input.cases === 'until-end' && 'An empty line comes between cases.',
    input.withGoal ? 'A case is a board and then its goal.' : 'A case is one board.',
    `A board is written as ${layouts[input.layout]}.`,
    input.sizeLine && 'A line before it holds its side, or its numbers of rows and columns if they differ.',
    output.unsolvable === null && 'The goal can always be reached.',
  );
}

function describeOutput({ input, output, rules }: Settings, { code }: Markup): string {
  const [up, down, left, right] = [...output.letters].map(code);
  const count = `a line with ${output.countPrefix ? `${code(output.countPrefix)} and ` : ''}the number of moves`;
  const moves = `a line with the moves, without spaces: ${up}, ${down}, ${left} and ${right} move the blank up, down, left and right`;
  const answers = {
    moves: `${moves}. For a board that is already solved, there are no moves on the line`,
    count,
    'count-and-moves': `${count}, and then ${moves}`,
    boards: `${count}, and then every board from the first to the goal, written as in the input`,
  };
  return paragraph(
    `${input.cases === 'single' ? 'Print' : 'For each case, print'} ${answers[output.answer]}.`,
    rules.shortest || rules.smallest ? 'Use as few moves as possible.' : 'The path need not be a shortest one.',
    rules.smallest && 'Of the shortest paths, give the one that comes first in alphabetical order.',
    rules.maxMoves !== undefined && `Use at most ${rules.maxMoves} moves.`,
    output.unsolvable !== null && `If the goal cannot be reached, print ${code(output.unsolvable)} instead.`,
    output.casePrefix !== '' &&
      `Start each answer with ${code(output.casePrefix.replaceAll('{case}', 'k'))}${
        output.casePrefix.includes('{case}') ? `, where ${code('k')} counts the cases from 1` : ''
      }.`,
    output.blankLines && input.cases !== 'single' && 'Print an empty line between answers.',
  );
}
