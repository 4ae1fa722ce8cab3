// A group may have a call, rules and limits of its own. Laid over the problem's, they make the group's part of it.

import { remembered } from '../platform/remembered.ts';
import type { Problem } from './problem.ts';
import type { Group } from './schema.ts';

/** The group of boards that come from the user or from a trial. They are put to the problem's main call. */
export const OWN_BOARDS = 'boards';

export function isPart({ call, ask, nodes, output, rules, limits }: Group): boolean {
  return [call, ask, nodes, output, rules, limits].some((own) => own !== undefined);
}

function limitsOf({ limits }: Problem, { limits: own }: Group): Problem['limits'] {
  if (!own) return limits;
  // A group's limit holds for every language, whatever the problem gives to one.
  const languages = Object.entries(limits.languages).map(([id, { timeSeconds, memoryMb }]) => [
    id,
    { timeSeconds: own.timeSeconds ? undefined : timeSeconds, memoryMb: own.memoryMb ? undefined : memoryMb },
  ]);
  return { ...limits, ...own, languages: Object.fromEntries(languages) };
}

function callOf({ call }: Problem, { call: own }: Group): Problem['call'] {
  if (!call || !own) return own ?? call;
  // The further calls belong to the function that they were written for.
  const also = own.function ? own.also : (own.also ?? call.also);
  return { ...call, ...own, also, with: { ...call.with, ...own.with } };
}

const partsOf = remembered((problem: Problem) => {
  const parts = problem.groups
    .filter((group) => isPart(group) || group.credit)
    .map((group): [string, Problem] => [
      group.name,
      {
        ...problem,
        call: callOf(problem, group),
        ask: group.ask ?? problem.ask,
        nodes: group.nodes ?? (group.ask ? undefined : problem.nodes),
        credit: { ...problem.credit, ...group.credit },
        output: { ...problem.output, ...group.output },
        rules: { ...problem.rules, ...group.rules },
        limits: limitsOf(problem, group),
      },
    ]);
  return new Map(parts);
});

/** The problem as it holds in one group. */
export function partOf(problem: Problem, group: string): Problem {
  return partsOf(problem).get(group) ?? problem;
}

/** The problem for a submission that defines none of its functions. Every group then asks for a path. */
export const asProgram = remembered((problem: Problem): Problem => {
  const groups = problem.groups.map(({ call: _call, ask: _ask, output: _output, ...group }) => group);
  return { ...problem, call: undefined, groups };
});

/** What decides verdicts, beyond the formats and the rules. A problem that says nothing more has none. */
export function termsOf({ call, ask, nodes, groups }: Problem): unknown[] {
  const own = groups.map((group) => [group.call, group.ask, group.nodes, group.output, group.rules]);
  return [call, ask, nodes, ...own.flat()].some((term) => term !== undefined) ? [call, ask, nodes, own] : [];
}
