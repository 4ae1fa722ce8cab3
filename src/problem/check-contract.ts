// The mistakes in a problem's terms that its schema cannot see.

import { invocationOf, placeOfAnswer } from '../contract/call/invocation.ts';
import { asksPath, type Contract, readsFreely } from '../contract/contract.ts';
import { at, InputError } from '../core/errors.ts';
import { type Board, formatSize } from '../puzzle/board.ts';
import { isEnumerable } from '../solver/distance-table.ts';

function forbid(isMistaken: unknown, message: string): void {
  if (isMistaken) throw new InputError(message);
}

/** `goal` is that of the boards that the contract is for. */
export function checkContract(contract: Contract, goal: Board): void {
  const { input, output, rules, call, ask, nodes, figures } = contract;
  forbid(
    output.answer === 'count' && !rules.shortest && asksPath(contract),
    'a count can only be checked against the shortest. Set rules.shortest to true.',
  );
  forbid(
    output.unsolvable && [...output.unsolvable].every((letter) => output.letters.includes(letter)),
    'output.unsolvable could be read as moves. Choose another word.',
  );
  forbid(
    input.cases !== 'single' && (call || nodes || readsFreely(contract)),
    'a call, a question, a count of nodes and free reading all take one board a run. Set input.cases to "single".',
  );
  forbid(
    output.reading === 'exact' && (output.notation ?? output.words ?? output.labels),
    'output.notation, words and labels are for free text. Remove them, or set output.reading to "free".',
  );
  forbid(
    placeOfAnswer(contract) === 'result' && !call?.function,
    'only a function has a result. Set call.function, or set output.from to "stdout".',
  );
  forbid(
    (nodes || ask === 'all-paths') && !isEnumerable(goal),
    `nodes and paths can be counted on boards of up to 10 cells, not ${formatSize(goal)}. Use a smaller size here.`,
  );
  forbid(
    nodes && !figures?.nodes && !call?.also?.nodes,
    'nothing says where the count of nodes is. Add its label, as in "figures": { "nodes": "nodes expanded" }.',
  );
  at('call', () => checkCall(contract, goal));
}

function checkCall(contract: Contract, goal: Board): void {
  const { call } = contract;
  if (!call) return;
  const stray = (call.function ? ['args', 'stdin', 'otherwise'] : ['also', 'show', 'optional', 'orProgram']).find(
    (key) => call[key as keyof typeof call] !== undefined,
  );
  forbid(
    stray,
    `"${stray}" is for ${call.function ? 'a program, and this calls a function' : 'a function, and none is called'}. Remove it.`,
  );
  const filling = { task: { start: goal, goal }, input: '' };
  for (const way of [{}, ...(call.otherwise ?? [])]) invocationOf({ ...contract, call: { ...call, ...way } }, filling);
}
