import { join } from 'shlex';
import type { Report, TestResult } from '../judge/report-schema.ts';

/** The flags that change a verdict, and so belong in a command that repeats one. */
const CARRIED = ['problem', 'require-shortest', 'time-limit', 'memory-limit', 'isolation', 'entry', 'language'];

type Flags = Readonly<Record<string, unknown>>;

function wordsFor(flags: Flags, names: readonly string[]): string[] {
  return names.flatMap((name) => {
    const values = [flags[name] || []].flat();
    return values.flatMap((value) =>
      value === true ? `--${name}` : [name === 'problem' ? '-p' : `--${name}`, String(value)],
    );
  });
}

export function judgeCommand(submission: string, flags: Flags, selection: readonly string[]): string {
  return join(['tilejudge', 'judge', submission, ...wordsFor(flags, CARRIED), ...selection]);
}

/** By its board if that is all there is to the test, and otherwise by its id. */
export function rerunCommand(
  submission: string,
  flags: Flags,
  { seed, withGoal }: Report,
  { id, evidence }: TestResult,
): string {
  if (evidence && evidence.case === undefined)
    return judgeCommand(submission, flags, [
      '--board',
      withGoal ? `${evidence.board} -> ${evidence.goal}` : evidence.board,
    ]);
  const origin = flags.boards || flags.board ? wordsFor(flags, ['boards', 'board']) : ['--seed', seed];
  return judgeCommand(submission, flags, [...origin, '--test', id]);
}
