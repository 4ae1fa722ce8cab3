import { readInput, writeInput } from '../../contract/input.ts';
import { InputError } from '../../core/errors.ts';
import { formatSize, formatTiles } from '../../puzzle/board.ts';
import { isSolvable } from '../../puzzle/parity.ts';
import type { Settings } from './settings.ts';

/** Throws unless `text` is, to the byte, an input that the problem could have. */
export function validateInput({ input, output, goal, sizes, maxBoards }: Settings, text: string): void {
  const tasks = readInput(input, goal, text, 'The input');
  const proper = writeInput(input, tasks);
  if (text !== proper) {
    const lines = text.split('\n');
    const properLines = proper.split('\n');
    const differing = lines.findIndex((line, index) => line !== properLines[index]);
    throw new InputError(
      `The input, line ${differing < 0 ? lines.length : differing + 1}: this is not the problem's exact format. ` +
        'Check the symbols, use single spaces, and end with one newline.',
    );
  }
  if (tasks.length > maxBoards) throw new InputError(`The input has ${tasks.length} boards. Keep to ${maxBoards}.`);
  for (const task of tasks) {
    const board = `The board ${formatTiles(task.start.tiles)}`;
    if (!sizes.includes(formatSize(task.start))) throw new InputError(`${board} must be ${sizes.join(' or ')}.`);
    if (output.unsolvable === null && !isSolvable(task)) throw new InputError(`${board} must be solvable.`);
  }
}
