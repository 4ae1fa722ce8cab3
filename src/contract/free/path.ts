// Finds the one path that a free text gives. We know the board, so a list is told from prose by replaying it. The
// price is that a program could print many and let us choose, so a text with rival attempts gives no path.

import { sameTiles, type Task } from '../../puzzle/board.ts';
import { LETTERS, replay, solves } from '../../puzzle/moves.ts';
import { NOTATIONS, type Notation, type OutputFormat } from '../format.ts';
import type { Attempt } from './attempt.ts';
import { FINDERS } from './notations.ts';

/** `solves`: it leads to the goal. `fails`: it is the best of those that do not. `rivals`: how many there were. */
export type Finding =
  | { readonly kind: 'solves' | 'fails'; readonly attempt: Attempt }
  | { readonly kind: 'rivals'; readonly count: number };

const ANNOUNCEMENT = /(solution|answer|path)[^\n]{0,40}[\s\W]{0,80}$/i;

/** A trace of the search starts out from the board as a path does, so one attempt in boards may fail. */
const FAILURES_ALLOWED: Partial<Record<Notation, number>> = { boards: 1 };

/** A legend that names each direction once, the path so far, or a word such as "right" in a sentence. */
function isNoRival({ moves, fault, isInProse }: Attempt, path: string): boolean {
  if (moves.length === LETTERS.length && new Set(moves).size === LETTERS.length && isInProse) return true;
  if (!fault && path.startsWith(moves)) return true;
  return moves.length + Number(Boolean(fault)) === 1 && (path.length > 1 || (path === '' && Boolean(isInProse)));
}

/** How often a walk sets out from the start. Guesses that each lead back to it would pass for one. */
function departures({ start }: Task, moves: string): number {
  let [board, count] = [start, 0];
  for (const letter of moves) {
    if (sameTiles(board, start)) count++;
    board = replay(board, letter).board;
  }
  return Math.max(1, count);
}

function choose(attempts: readonly Attempt[], task: Task, allowed: number): Finding | undefined {
  const solving = attempts.findLast(({ moves, fault }) => !fault && solves(task, moves));
  const path = solving?.moves ?? (sameTiles(task.start, task.goal) ? '' : undefined);
  const failing = attempts.filter(
    (attempt) => path === undefined || !(isNoRival(attempt, path) || (!attempt.fault && solves(task, attempt.moves))),
  );
  if (solving) {
    const distinct = new Map(failing.map(({ moves, fault }) => [moves + fault, moves]));
    const count = [...distinct.values()].reduce((sum, moves) => sum + departures(task, moves), 0);
    return count > allowed ? { kind: 'rivals', count: count + 1 } : { kind: 'solves', attempt: solving };
  }
  if (failing.length === 0) return undefined;
  return {
    kind: 'fails',
    attempt: failing.reduce((best, next) => (next.moves.length >= best.moves.length ? next : best)),
  };
}

function findIn(notation: Notation, text: string, task: Task, format: OutputFormat): Finding | undefined {
  const attempts = FINDERS[notation](text, task, format);
  const finding = choose(attempts, task, FAILURES_ALLOWED[notation] ?? 0);
  if (finding?.kind !== 'rivals') return finding;
  const announced = attempts.filter(({ from }) => ANNOUNCEMENT.test(text.slice(Math.max(0, from - 140), from)));
  return choose(announced, task, 0) ?? finding;
}

/** Undefined if the text has no attempt at a path. */
export function findPath(text: string, task: Task, format: OutputFormat): Finding | undefined {
  const { notation = format.answer === 'boards' ? ['boards' as const] : NOTATIONS } = format;
  let best: Finding | undefined;
  const weight = (finding: Finding): number =>
    finding.kind === 'rivals' ? Number.MAX_VALUE : finding.attempt.moves.length;
  for (const each of notation) {
    const finding = findIn(each, text, task, format);
    if (finding?.kind === 'solves') return finding;
    // Most numbers in a text are no moves, so they make a wrong path only where nothing else is allowed.
    const isDoubtful = (each === 'tiles' || each === 'cells') && notation.length > 1;
    if (finding && !isDoubtful && (!best || weight(finding) > weight(best))) best = finding;
  }
  return best;
}
