// The numbers that a program reports of its own search.

import { grouped } from '../core/wording.ts';
import type { Reply } from './call/reply.ts';
import type { Contract, NodeRule } from './contract.ts';
import type { Labels } from './format.ts';
import { plainText } from './free/answer.ts';
import { labelledNumber } from './free/labels.ts';
import type { SolvedTask } from './reference.ts';

export type Figures = Record<string, number>;

/** A count of the boards generated is up to 4 times as large, and a search with no closed set repeats some. */
const DEFAULT_ROOM = 5;
/** Programs differ on whether the start and the goal count. */
const LEEWAY = 2;

const SEARCH_NAMES: Readonly<Record<NodeRule['search'], string>> = {
  'breadth-first': 'breadth-first search',
  misplaced: 'A* on misplaced tiles',
  manhattan: 'A* on the Manhattan distance',
};

/** Undefined if it reports none. They may be beside the answer, or in either stream. */
export function figuresIn({ figures = {} }: Contract, reply: Reply, stderr: string): Figures | undefined {
  const { count: _count, solvable: _solvable, ...returned } = reply.results ?? {};
  const reported = (labels: Labels): number | undefined => {
    for (const text of [reply.text, reply.elsewhere, stderr]) {
      const number = text ? labelledNumber(plainText(text), labels) : undefined;
      if (number !== undefined) return number;
    }
    return undefined;
  };
  const numbers = [
    ...Object.entries(returned).map(([name, text]) => [name, Number.parseFloat(text)]),
    ...Object.entries(figures).map(([name, labels]) => [name, reported(labels)]),
  ].filter(([, value]) => Number.isFinite(value));
  return numbers.length > 0 ? Object.fromEntries(numbers) : undefined;
}

/** Why a reported count of nodes cannot come from a right search of the kind that the contract names. */
export function nodesFault(
  { nodes: rule }: Contract,
  { expanded }: SolvedTask,
  figures: Figures | undefined,
): string | undefined {
  if (!rule || !expanded) return undefined;
  const count = figures?.nodes;
  if (count === undefined) return 'The board is solved, but no count of nodes was found.';
  const { search, room = DEFAULT_ROOM } = rule;
  const [least, most] = [Math.max(0, expanded.least - LEEWAY), Math.ceil((expanded.most + LEEWAY) * room)];
  if (count >= least && count <= most) return undefined;
  return (
    `The board is solved, but the program reports ${grouped(count)} nodes. On this board, ${SEARCH_NAMES[search]} expands ` +
    `from ${grouped(expanded.least)} to ${grouped(expanded.most)}, and a count from ${grouped(least)} to ${grouped(most)} is accepted.`
  );
}
