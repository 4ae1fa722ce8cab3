import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { JudgeError } from '../../core/errors.ts';
import { textEntry } from '../../platform/files.ts';
import type { Problem } from '../../problem/problem.ts';
import { formatMemory, formatTime, peakKb, slowestMs } from '../../report/figures.ts';
import type { SubmissionResult } from '../../results/report-schema.ts';
import { decidingTest, testsOf } from '../../results/verdicts.ts';
import { loadLanguages } from '../../submission/languages.ts';
import { headOf, initProblem, writeProblem } from '../init.ts';
import { suggestedSeconds } from '../verify.ts';
import type { Drafted } from './tests-for.ts';

const LEAST_MEMORY_MB = 256;
const MEMORY_MARGIN = 3;

interface Limits {
  readonly timeSeconds: number;
  readonly memoryMb: number;
}

async function limitsFrom(result: SubmissionResult): Promise<{ limits: Limits; finding: string }> {
  if (result.score === null) throw new JudgeError(result.message ?? 'The model could not be judged.');
  const passed = result.tests.filter(({ verdict }) => verdict === 'AC' || verdict === 'WA');
  const [ms, kb] = [slowestMs(passed), peakKb(passed)];
  const { timeFactor = 1 } = (await loadLanguages()).find(({ id }) => id === result.language) ?? {};
  const limits = {
    timeSeconds: Math.max(1, suggestedSeconds((ms ?? 0) / 1000 / timeFactor)),
    memoryMb: Math.max(1, Math.ceil((((kb ?? 0) / 1024) * MEMORY_MARGIN) / LEAST_MEMORY_MB)) * LEAST_MEMORY_MB,
  };
  const finding = `It needed up to ${formatTime(ms)} and ${formatMemory(kb)}. The limits are ${limits.timeSeconds} s and ${limits.memoryMb} MB, before a language's allowance.`;
  return { limits, finding };
}

function failuresIn({ groups, tests }: SubmissionResult): string[] {
  return groups.flatMap((group) => {
    const failure = decidingTest(testsOf(group, tests));
    return failure
      ? `It fails the group ${group.name}, so mend one or the other. ${failure.id}, ${failure.evidence?.board}: ${failure.message}`
      : [];
  });
}

/** Both return what was found, a sentence each. */
export async function writeCourse(folder: string, course: Problem, result: SubmissionResult): Promise<string[]> {
  const { limits, finding } = await limitsFrom(result);
  await initProblem(folder, course.name, { limits: { ...course.limits, ...limits, languages: undefined } });
  // The bundled samples were written for other limits.
  await rm(join(folder, 'submissions'), { recursive: true, force: true });
  return [
    `It solves the bundled assignment ${course.name}, so this is a copy of that.`,
    finding,
    ...failuresIn(result),
  ];
}

/** A key on each line, and a group on each line. */
function formatted({ groups, ...rest }: Readonly<Record<string, unknown>>): string {
  const inLine = (value: unknown): string =>
    JSON.stringify(value, null, 1)
      .replace(/(?<=\[)\n *|\n *(?=\])/g, '')
      .replace(/\n */g, ' ');
  const lines = Object.entries(rest).flatMap(([key, value]) => (value ? `  "${key}": ${inLine(value)},\n` : []));
  return `{\n${lines.join('')}  "groups": [\n${(groups as unknown[]).map((group) => `    ${inLine(group)}`).join(',\n')}\n  ]\n}\n`;
}

export async function writeDraft(
  folder: string,
  { draft, findings, doubts }: Drafted,
  result: SubmissionResult,
): Promise<string[]> {
  const { limits, finding } = await limitsFrom(result);
  const shortest = !result.tests.some(({ extraMoves }) => extraMoves);
  const found = [
    ...findings,
    shortest
      ? 'Its answers are shortest ones, so a longer path is wrong.'
      : 'Its paths are not all shortest ones, so any path is accepted.',
  ];
  const statement = `# Sliding puzzle\n\nWrite a solver that behaves like this:\n\n${found.map((line) => `- ${line}\n`).join('')}`;
  await writeProblem(folder, formatted({ ...headOf(folder), ...draft, rules: { shortest }, limits }), [
    textEntry('statement.md', statement),
  ]);
  return [...found, finding, ...doubts, ...failuresIn(result)];
}
