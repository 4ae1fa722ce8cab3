// Chooses tests that a model can pass: how deep they go, and whether any is unsolvable.
import { replyOf } from '../../contract/call/reply.ts';

import { readsFreely } from '../../contract/contract.ts';
import { figuresIn } from '../../contract/figures.ts';
import { plural } from '../../core/wording.ts';
import type { Session } from '../../judge/session.ts';
import { reachableDepths } from '../../problem/boards.ts';
import type { Problem } from '../../problem/problem.ts';
import { timeOf } from '../../results/verdicts.ts';
import { isEnumerable } from '../../solver/distance-table.ts';
import type { Calling } from './conventions.ts';
import { type Convention, draftOf, EASY_DEPTHS, PATIENT_SECONDS } from './discover.ts';
import { type Draft, isRight, problemFrom, runModel } from './model.ts';

const DEPTH_STEP = 3;
const MAX_DEPTH = 31;
/** A board that costs this much more than an easy one is too deep, since a class runs dozens like it. */
const DEEP_MS = 150;
const UNSOLVABLE_MS = 1500;
const FIGURES = { nodes: ['nodes expanded', 'expanded', 'nodes'] };
const CREDIT = { longer: 0.4, format: 0.75, constant: 0 };

export interface Drafted {
  readonly draft: Draft;
  /** What was found, a sentence each. */
  readonly findings: readonly string[];
  /** What the model leaves open, and the instructor should check. */
  readonly doubts: readonly string[];
}

async function deepestFor(session: Session, problem: Problem, easyMs: number): Promise<number> {
  const { max } = reachableDepths(problem.goal, { min: 0, max: MAX_DEPTH });
  let deepest = EASY_DEPTHS[1];
  while (deepest < max) {
    const depth = Math.min(max, deepest + DEPTH_STEP);
    const run = await runModel(session, problem, depth, (easyMs * 1.5 + DEEP_MS) / 1000);
    if (!isRight(problem, run)) break;
    deepest = depth;
  }
  return deepest;
}

/** What it says to an unsolvable board, or null if it says nothing that a problem can ask for. */
async function unsolvableWord(session: Session, draft: Draft, easyMs: number): Promise<string | null> {
  const problem = problemFrom(draft);
  const run = await runModel(session, problem, 'unsolvable', (easyMs + UNSOLVABLE_MS) / 1000);
  const line = replyOf(problem, run.execution).text?.trim() ?? '';
  if (readsFreely(problem) && isRight(problem, run)) return problem.output.unsolvable;
  const isMoves = [...line].every((letter) => problem.output.letters.includes(letter));
  return !run.failure && !readsFreely(problem) && /^.{1,100}$/.test(line) && !isMoves && !/^\d+$/.test(line)
    ? line
    : null;
}

function describeCalling({ description, input }: Calling): string {
  return `${description}, with ${input.blank} for the blank`;
}

export async function draftFor(session: Session, convention: Convention): Promise<Drafted> {
  const { calling, goal, reading, alike = [] } = convention;
  const bare = draftOf(convention);
  const problem = problemFrom({ ...bare, figures: FIGURES });
  const easy = await runModel(session, problem, EASY_DEPTHS[0], PATIENT_SECONDS);
  const easyMs = timeOf(easy.execution);
  const [deepest, unsolvable] = await Promise.all([
    deepestFor(session, problem, easyMs),
    unsolvableWord(session, bare, easyMs),
  ]);
  const reportsNodes = figuresIn(problem, replyOf(problem, easy.execution), easy.execution.stderr) !== undefined;
  const deep = {
    kind: isEnumerable(goal.board) ? 'tricky' : 'random',
    count: 10,
    depth: `${Math.ceil(deepest / 2)}..${deepest}`,
  };
  const groups = [
    { name: 'edges', points: 15, boards: [{ kind: 'nearest' }] },
    { name: 'depths', points: 35, boards: [{ kind: 'each-depth', depth: `2..${deepest}` }] },
    { name: 'deep', points: unsolvable ? 35 : 50, boards: [deep] },
    ...(unsolvable
      ? [
          {
            name: 'unsolvable',
            points: 15,
            boards: [
              { kind: 'near-miss', count: 1 },
              { kind: 'unsolvable', count: 2 },
            ],
          },
        ]
      : []),
  ];
  return {
    draft: {
      ...bare,
      output: { ...reading.output, unsolvable },
      figures: reportsNodes ? FIGURES : undefined,
      credit: CREDIT,
      groups,
    },
    doubts: alike.map(
      (other) => `It would also take ${describeCalling(other)}. If students were told that, change the problem.`,
    ),
    findings: [
      `It takes ${describeCalling(calling)}.`,
      `Its goal is ${goal.written}, on a board of ${problem.board.size}.`,
      `It gives ${reading.description}.`,
      unsolvable
        ? 'It recognises an unsolvable board.'
        : 'It gave no answer to an unsolvable board in time, so there are none.',
      `The boards are up to ${plural(deepest, 'move')} deep.`,
      ...(reportsNodes ? ['It reports a count of nodes, which is recorded.'] : []),
    ],
  };
}
