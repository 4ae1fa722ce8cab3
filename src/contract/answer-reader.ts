import { quoted } from '../core/wording.ts';
import { type Board, cellCount, withTiles } from '../puzzle/board.ts';
import { LETTERS, respell } from '../puzzle/moves.ts';
import { isPermutation } from '../puzzle/parse.ts';
import type { Format } from './format.ts';
import { sizeWords } from './input.ts';
import { casePrefix } from './write-answers.ts';

export interface Malformed {
  readonly kind: 'malformed';
  readonly message: string;
}

/** The parts that the format asks for. Moves are respelled in udlr. */
export interface Claim {
  readonly kind: 'solvable';
  readonly count?: number;
  readonly moves?: string;
  readonly boards?: readonly Board[];
  /** Says what follows the moves that is no move. */
  readonly fault?: string;
}

export type Answer = Claim | Malformed | { readonly kind: 'unsolvable' };

const COUNT = /^\d{1,9}$/;

/**
 * Reads a program's answers one at a time. Space around a line and empty lines at the end are forgiven. Other empty
 * lines are too, unless one could be the answer to a solved board.
 */
export class AnswerReader {
  /** The number of the line that was read last. */
  line = 0;
  private readonly format: Format;
  private readonly text: string;
  private readonly emptyLinesCount: boolean;
  private offset = 0;

  constructor(format: Format, text: string) {
    this.format = format;
    this.text = text.trimEnd();
    this.emptyLinesCount =
      format.input.cases !== 'single' && format.output.answer === 'moves' && !format.output.casePrefix;
  }

  get isAtEnd(): boolean {
    return this.offset >= this.text.length;
  }

  /** The answer to case `index`. Past the end of the output, every line is empty. */
  next(index: number, start: Board): Answer {
    const { output } = this.format;
    if (this.emptyLinesCount && output.blankLines && index > 0) {
      const separator = this.readLine();
      if (separator !== '') return this.expected('an empty line between answers', separator);
    }
    const line = this.emptyLinesCount ? this.readLine() : this.readFilledLine();
    const prefix = casePrefix(output, index);
    const body = after(prefix, line);
    if (body === undefined) return this.expected(`a line that starts with ${quoted(prefix)}`, line);
    if (body === output.unsolvable) return { kind: 'unsolvable' };
    if (output.answer === 'moves') return this.movesIn(body);
    const count = after(output.countPrefix, body);
    if (count === undefined || !COUNT.test(count)) {
      const wanted = output.countPrefix
        ? `${quoted(output.countPrefix)} and the number of moves`
        : 'the number of moves';
      return this.expected(this.orUnsolvable(wanted), body);
    }
    const rest = this.afterCount(Number(count), start);
    return rest.kind === 'malformed' ? rest : { ...rest, count: Number(count) };
  }

  /** Whatever follows the last answer is a fault. */
  finish(): Malformed | undefined {
    return this.isAtEnd ? undefined : this.expected('nothing after the last answer', this.readFilledLine());
  }

  private afterCount(count: number, start: Board): Claim | Malformed {
    const { answer } = this.format.output;
    if (answer === 'boards') return this.readBoards(count, start);
    if (answer === 'count') return { kind: 'solvable' };
    if (count > 0) return this.movesIn(this.readFilledLine());
    // No moves make an empty line, which may be left out.
    const hasLine = this.strayIn(this.peekLine()) < 0;
    return this.movesIn(hasLine ? this.readLine() : '');
  }

  private strayIn(text: string): number {
    const { letters } = this.format.output;
    for (let index = 0; index < text.length; index++) if (!letters.includes(text[index])) return index;
    return -1;
  }

  private movesIn(text: string): Claim | Malformed {
    const { letters, answer } = this.format.output;
    const stray = this.strayIn(text);
    if (stray < 0) return { kind: 'solvable', moves: respell(text, letters, LETTERS) };
    const wanted = `moves made of the letters ${letters}`;
    const { message } = this.expected(answer === 'moves' ? this.orUnsolvable(wanted) : wanted, text);
    return { kind: 'malformed', message: `${message} Character ${stray + 1}, ${quoted(text[stray])}, is not a move.` };
  }

  private readBoards(count: number, start: Board): Claim | Malformed {
    const { input } = this.format;
    const head = input.sizeLine ? sizeWords(start) : [];
    const boards: Board[] = [];
    // With one case the list runs to the end, so that a wrong count can be told from a wrong list.
    while (!this.isAtEnd && (input.cases === 'single' || boards.length <= count)) {
      const numbers: number[] = [];
      while (numbers.length < head.length + cellCount(start)) {
        const line = this.readFilledLine();
        const isCompact = input.layout === 'compact' && numbers.length >= head.length;
        const words = line.split(isCompact ? '' : /\s+/, 2 * cellCount(start));
        if (line === '' || !words.every((word) => word === input.blank || COUNT.test(word))) {
          return this.expected(`the tiles of board ${boards.length + 1} of the path`, line);
        }
        numbers.push(...words.map((word) => Number(word) || 0));
      }
      const tiles = numbers.slice(head.length);
      if (tiles.length !== cellCount(start) || !isPermutation(tiles) || head.some((side, at) => numbers[at] !== side)) {
        const wanted = `${input.sizeLine ? 'the size and then ' : ''}each tile once, as board ${boards.length + 1} of the path`;
        return this.expected(wanted, numbers.join(' '));
      }
      boards.push(withTiles(start, tiles));
    }
    return boards.length > 0 ? { kind: 'solvable', boards } : this.expected('the boards of the path', '');
  }

  private orUnsolvable(wanted: string): string {
    const { unsolvable } = this.format.output;
    return unsolvable === null ? wanted : `${wanted}, or ${quoted(unsolvable)}`;
  }

  private expected(wanted: string, found: string): Malformed {
    const fault = found === '' ? 'the output ends' : `line ${this.line} is ${quoted(found)}`;
    return { kind: 'malformed', message: `Expected ${wanted}, but ${fault}.` };
  }

  private readLine(): string {
    const newline = this.text.indexOf('\n', this.offset);
    const end = newline < 0 ? this.text.length : newline;
    const line = this.text.slice(this.offset, end).trim();
    this.offset = end + 1;
    this.line++;
    return line;
  }

  private readFilledLine(): string {
    let line = this.readLine();
    while (line === '' && !this.isAtEnd) line = this.readLine();
    return line;
  }

  private peekLine(): string {
    const { offset, line } = this;
    const text = this.readLine();
    this.offset = offset;
    this.line = line;
    return text;
  }
}

/** What follows `prefix`. Its trailing space may be missing only where nothing follows. */
function after(prefix: string, line: string): string | undefined {
  if (line.startsWith(prefix)) return line.slice(prefix.length).trimStart();
  return line === prefix.trimEnd() ? '' : undefined;
}
