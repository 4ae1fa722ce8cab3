import type { Task } from '../puzzle/board.ts';
import { LETTERS, replay, respell } from '../puzzle/moves.ts';
import { writeBoard } from './input.ts';
import type { Format, OutputFormat } from './options.ts';

/** A task with a shortest path, or null if it has none. */
export interface SolvedTask extends Task {
  readonly shortest: string | null;
}

export function casePrefix(format: OutputFormat, index: number): string {
  return format.casePrefix.replaceAll('{case}', String(index + 1));
}

/** What a right program could print. */
export function writeAnswers(format: Format, cases: readonly SolvedTask[]): string {
  const answers = cases.map((solved, index) => casePrefix(format.output, index) + writeAnswer(format, solved));
  return `${answers.join(format.output.blankLines ? '\n\n' : '\n')}\n`;
}

function writeAnswer({ input, output }: Format, { start, shortest }: SolvedTask): string {
  if (shortest === null) return output.unsolvable ?? '';
  const count = `${output.countPrefix}${shortest.length}`;
  const moves = respell(shortest, LETTERS, output.letters);
  switch (output.answer) {
    case 'moves':
      return moves;
    case 'count':
      return count;
    case 'count-and-moves':
      return `${count}\n${moves}`;
    case 'boards': {
      const boards = Array.from(
        { length: shortest.length + 1 },
        (_, made) => replay(start, shortest.slice(0, made)).board,
      );
      return `${count}\n${boards.map((board) => writeBoard(input, board)).join('\n\n')}`;
    }
  }
}
