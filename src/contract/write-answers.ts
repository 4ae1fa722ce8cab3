import { LETTERS, replay, respell } from '../puzzle/moves.ts';
import type { Format, OutputFormat } from './format.ts';
import { writeBoard } from './input.ts';
import type { SolvedTask } from './reference.ts';

export function casePrefix(format: OutputFormat, index: number): string {
  return format.casePrefix.replaceAll('{case}', String(index + 1));
}

/** What a right program could print. */
export function writeAnswers(format: Format, cases: readonly SolvedTask[]): string {
  const answers = cases.map((solved, index) => casePrefix(format.output, index) + writeAnswer(format, solved));
  return `${answers.join(format.output.blankLines ? '\n\n' : '\n')}\n`;
}

function writeAnswer({ input, output }: Format, { start, reference }: SolvedTask): string {
  if (reference.kind === 'unsolvable') return output.unsolvable ?? '';
  const path = reference.moves;
  const count = `${output.countPrefix}${path.length}`;
  const moves = respell(path, LETTERS, output.letters);
  switch (output.answer) {
    case 'moves':
      return moves;
    case 'count':
      return count;
    case 'count-and-moves':
      return `${count}\n${moves}`;
    case 'boards': {
      const boards = Array.from({ length: path.length + 1 }, (_, made) => replay(start, path.slice(0, made)).board);
      return `${count}\n${boards.map((board) => writeBoard(input, board)).join('\n\n')}`;
    }
  }
}
