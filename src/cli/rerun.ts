import { join } from 'shlex';
import type { OptionsOf } from '../core/options.ts';
import type { Report, TestResult } from '../results/report-schema.ts';
import { nameFlag } from './flags.ts';

type Options = OptionsOf<'judge'>;

/** The options that change a verdict, and so belong in a command that repeats one. */
const CARRIED = ['problem', 'requireShortest', 'timeLimit', 'memoryLimit', 'isolation', 'entry', 'language'] as const;

export function boardWords(boards: readonly unknown[]): string[] {
  return boards.flatMap((board) => ['--board', String(board)]);
}

export function judgeCommandLine(submission: string, options: Options, selection: readonly string[]): string {
  const carried = CARRIED.flatMap((option) => {
    const value = options[option];
    if (!value) return [];
    return value === true ? [nameFlag(option)] : [nameFlag(option), String(value)];
  });
  return join(['tilejudge', 'judge', submission, ...carried, ...selection]);
}

/** By its board if that is all there is to the test, and otherwise by its id. */
export function rerunCommandLine(
  submission: string,
  options: Options,
  { seed, withGoal, groups }: Report,
  { id, group, evidence }: TestResult,
): string {
  const isPart = groups.some(({ name, isPart }) => name === group && isPart);
  if (evidence && evidence.case === undefined && !isPart) {
    const board = withGoal ? `${evidence.board} -> ${evidence.goal}` : evidence.board;
    return judgeCommandLine(submission, options, boardWords([board]));
  }
  const { boards } = options;
  const origin =
    boards === undefined ? ['--seed', seed] : typeof boards === 'string' ? ['--boards', boards] : boardWords(boards);
  return judgeCommandLine(submission, options, [...origin, '--test', id]);
}
