import { readText } from '../platform/files.ts';
import { toJson } from '../report/json.ts';
import { renderFailure } from '../report/terminal-failure.ts';
import { paintVerdict } from '../report/terminal-style.ts';
import type { SolverOptions } from '../solver/solution.ts';
import { checkTexts } from '../workflows/check.ts';
import { type ProblemOptions, problemFor } from '../workflows/test-options.ts';
import { exitCodeFor } from './exit.ts';
import { print } from './output.ts';

interface Flags extends ProblemOptions, SolverOptions {
  readonly json?: boolean;
}

export async function runCheck(input: string, output: string, flags: Flags): Promise<number> {
  const problem = await problemFor(flags);
  const result = await checkTexts(problem, await readText(input), input, await readText(output), flags);
  const summary =
    result.verdict === 'AC'
      ? `${paintVerdict('AC')} ${result.message ?? ''}`
      : renderFailure('', result, problem.output.letters);
  await print(flags.json ? toJson(result) : `${summary.trim()}\n`);
  return exitCodeFor([result]);
}
