import { asksPath, type Contract } from '../contract/contract.ts';
import type { SolvedTask } from '../contract/reference.ts';
import { decodeText } from '../platform/files.ts';
import { LETTERS, replay, respell } from '../puzzle/moves.ts';
import type { TestResult } from '../results/report-schema.ts';
import type { SolverOptions } from '../solver/solution.ts';
import { solveTasks } from '../solver/solve.ts';
import type { Program } from '../submission/build.ts';
import { unconditional } from '../submission/entry/assemble.ts';
import { sourceOf } from '../submission/entry/source.ts';

/** An explanation is not worth a long search. */
const MAX_NODES = 2_000_000;

type Explicable = Pick<TestResult, 'verdict' | 'reason' | 'message' | 'hints' | 'evidence'>;

/** For a path that is too long, adds the first move that left every shortest path. */
export async function withFirstDetour<T extends Explicable>(
  result: T,
  { start, goal, reference }: SolvedTask,
  letters: string,
  { signal }: SolverOptions,
): Promise<T> {
  const moves = result.evidence?.moves;
  if ((result.reason !== 'not-shortest' && result.reason !== 'too-long') || !moves || reference.kind !== 'optimal')
    return result;
  const shortest = reference.moves;
  // Once off every shortest path, a path stays off, so the place can be found by halving.
  let step = 0;
  let better = shortest;
  for (let off = shortest.length + 1; step + 1 < off;) {
    const middle = (step + off) >> 1;
    const task = { start: replay(start, moves.slice(0, middle)).board, goal };
    const [rest] = await solveTasks([task], { maxNodes: MAX_NODES, jobs: 1, signal }).catch(() => []);
    if (!rest) return result;
    if (rest.moves?.length !== shortest.length - middle) off = middle;
    else [step, better] = [middle, rest.moves];
  }
  const spell = (letter: string): string => `"${respell(letter, LETTERS, letters)}"`;
  const remedy = better === '' ? 'the board was already solved' : `${spell(better[0])} stays on one`;
  const message = `${result.message} Move ${step + 1}, ${spell(moves[step])}, is the first to leave every shortest path; ${remedy}.`;
  return { ...result, message, evidence: { ...result.evidence, step, shortest: moves.slice(0, step) + better } };
}

const REDIRECTION = /\bfreopen\s*\(/;
const MISSING_RETURN = /^(.{1,200}?:\d+):\d+: warning: .*\[-Wreturn-type\]/m;

/** Causes that the source or the compiler's warnings point to, where the failure fits them. */
export function programHints(
  { project, compilerOutput }: Program,
  contract: Contract,
  { verdict, evidence }: TestResult,
): string[] {
  const hints: string[] = [];
  const redirects = project.files
    .filter(({ path, content }) => project.sources.includes(path) && decodeText(content).includes('freopen'))
    .some((file) => REDIRECTION.test(unconditional(sourceOf(file, project.language, false).code)));
  if (redirects && !contract.call) {
    hints.push(
      'The source calls freopen, so it may read or write a file and not the standard streams. Remove the call, or put it inside #ifndef ONLINE_JUDGE.',
    );
  }
  const place = MISSING_RETURN.exec(compilerOutput)?.[1];
  if (place) {
    hints.push(
      `The function that ends at ${place} can end without returning a value. Optimised code then crashes or loops. Add the return, or make it void.`,
    );
  }
  if (
    hints.length === 0 &&
    (asksPath(contract) || contract.ask === 'solvable') &&
    (verdict === 'TLE' || verdict === 'MLE') &&
    evidence?.shortest === null &&
    evidence.case === undefined
  ) {
    hints.push('This board is unsolvable, so a search may never end. Test the parity of the tiles first.');
  }
  return hints;
}
