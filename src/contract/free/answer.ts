import { ANY_FILE } from '../../core/invocation.ts';
import { quoted } from '../../core/wording.ts';
import { formatTiles, sameTiles, type Task } from '../../puzzle/board.ts';
import { estimator } from '../../puzzle/estimates.ts';
import { solves } from '../../puzzle/moves.ts';
import type { Answer, Malformed } from '../answer-reader.ts';
import { answerFileOf } from '../call/invocation.ts';
import type { Reply } from '../call/reply.ts';
import { type Outcome, wrong } from '../check-answer.ts';
import type { Contract } from '../contract.ts';
import type { Labels, OutputFormat } from '../format.ts';
import { findBoards } from './boards.ts';
import { labelledNumber, labelledText, numbersIn } from './labels.ts';
import { findPath } from './path.ts';

// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colour codes start with one
const COLOURS = /\x1b\[[\d;]*[A-Za-z]/g;
const NO_SOLUTION =
  /\b((un|in)solvable|not solvable|no (solution|path)|(can ?not|can't|could not|couldn't) (be solved|find|solve)|impossible|not possible)\b/i;
const NOTHING = /^\s*(-1|none|null|undefined|false)\s*$/i;
/** A menu at the start may have such words too. */
const ENDING_LENGTH = 300;
const COUNT_LABELS = ['moves', 'steps', 'length', 'depth', 'cost'];

function malformed(message: string): Malformed {
  return { kind: 'malformed', message };
}

export function plainText(text: string): string {
  return text.replace(COLOURS, '');
}

function noReply(contract: Contract): Malformed {
  const file = answerFileOf(contract);
  if (file === undefined) return malformed('The program ended before the function returned.');
  return malformed(file === ANY_FILE ? 'The program wrote no file.' : `The program did not write the file ${file}.`);
}

/** Says that the text lacks something, and shows its end. */
export function lacking(wanted: string, text: string): Malformed {
  const ending = text.trim().split('\n').at(-1) ?? '';
  return malformed(
    `Expected ${wanted}, but ${ending ? `found none. The text ends ${quoted(ending, 60)}` : 'the text is empty'}.`,
  );
}

export function saysUnsolvable(text: string, { unsolvable }: OutputFormat): boolean {
  const ending = text.trimEnd().slice(-ENDING_LENGTH);
  const lastLine = ending.slice(ending.lastIndexOf('\n') + 1);
  const hasOwnWord = unsolvable !== null && /\p{L}/u.test(unsolvable) && ending.includes(unsolvable);
  return hasOwnWord || NO_SOLUTION.test(ending) || NOTHING.test(lastLine);
}

/** The number with one of the problem's labels. If it names none: with one of `usual`, or else the last number. */
export function numberIn(text: string, labels: Labels | undefined, usual: string[] = []): number | undefined {
  return labels
    ? labelledNumber(text, labels)
    : (labelledNumber(text, usual) ?? numbersIn(text.slice(-ENDING_LENGTH)).at(-1));
}

/** Finds an answer among other text. */
export function readFreely(contract: Contract, task: Task, { text: written, results = {} }: Reply): Answer {
  const { output } = contract;
  if (NOTHING.test(results.solvable ?? '')) return { kind: 'unsolvable' };
  if (written === undefined) return noReply(contract);
  const text = plainText(written);
  const count = countIn(text, output, results.count);
  return output.answer === 'count' ? countAnswer(text, task, output, count) : pathAnswer(text, task, output, count);
}

function countAnswer(text: string, task: Task, output: OutputFormat, count: number | undefined): Answer {
  const isLabelled = count !== undefined && output.labels?.count !== undefined;
  if ((count ?? 0) < 0 || (!isLabelled && saysUnsolvable(text, output))) return { kind: 'unsolvable' };
  if (count !== undefined) return { kind: 'solvable', count };
  // A path tells its own length.
  const finding = findPath(text, task, output);
  return finding?.kind === 'solves'
    ? { kind: 'solvable', count: finding.attempt.moves.length }
    : lackingCount(text, output);
}

function pathAnswer(text: string, task: Task, output: OutputFormat, count: number | undefined): Answer {
  const path = pathIn(text, task, output, count);
  const isShown = path.kind === 'solvable' && Boolean(path.moves) && solves(task, path.moves ?? '');
  if (!isShown && saysUnsolvable(text, output)) return { kind: 'unsolvable' };
  if (path.kind !== 'solvable') return path;
  return count === undefined && output.answer === 'count-and-moves' ? lackingCount(text, output) : { ...path, count };
}

function lackingCount(text: string, { labels }: OutputFormat): Malformed {
  return lacking(`the number of moves${beside(labels?.count)}`, text);
}

function beside(labels: Labels | undefined): string {
  const [first] = [labels ?? []].flat();
  return typeof first === 'string' ? `, beside ${quoted(first)}` : '';
}

function countIn(text: string, { answer, labels }: OutputFormat, returned: string | undefined): number | undefined {
  if (returned !== undefined) return Number(returned);
  return answer === 'count' || answer === 'count-and-moves'
    ? numberIn(text, labels?.count, COUNT_LABELS)
    : labelledNumber(text, labels?.count);
}

function pathIn(whole: string, task: Task, output: OutputFormat, count: number | undefined): Answer {
  const labels = output.labels?.path;
  const text = labels === undefined ? whole : labelledText(whole, labels);
  if (text === undefined) return lacking(`the path${beside(labels)}`, whole);
  const finding = findPath(text, task, output);
  if (finding?.kind === 'rivals')
    return malformed(
      `The text gives ${finding.count} different paths from the board. Give only the one that solves it.`,
    );
  if (finding) return { kind: 'solvable', moves: finding.attempt.moves, fault: finding.attempt.fault };
  const needsBoards = (output.notation ?? [output.answer]).every((notation) => notation === 'boards');
  if (needsBoards) return lacking('the boards of a path, from the given one to the goal', text);
  // No moves are written as nothing, or as an empty list.
  const isEmpty = sameTiles(task.start, task.goal) || count === 0 || /^\W*$/.test(text);
  return isEmpty ? { kind: 'solvable', moves: '' } : lacking('the moves of a path', text);
}

/** Rejects a text whose boards have wrong Manhattan distances on their lines, or none. */
export function wrongEstimate(written: string, { goal }: Task, labels: Labels): Outcome | undefined {
  const text = plainText(written);
  const estimateOf = estimator('manhattan', goal);
  const found = findBoards(text, goal);
  const given = found.map(({ to }) => labelledNumber(text.slice(to, to + 100).split('\n', 1)[0], labels));
  if (given.every((value) => value === undefined))
    return wrong('malformed', `No board has its Manhattan distance${beside(labels)}.`);
  // A board with no such number is debugging text.
  const index = found.findIndex(({ board }, at) => given[at] !== undefined && given[at] !== estimateOf(board.tiles));
  if (index < 0) return undefined;
  const { tiles } = found[index].board;
  return wrong(
    'wrong-value',
    `The Manhattan distance of ${formatTiles(tiles)} is ${estimateOf(tiles)}, but the program gave ${given[index]}.`,
  );
}
