import { InputError } from './errors.ts';
import { grouped, quoted } from './wording.ts';

/** What each numeric option may be, on the command line, in the library and in a problem file. */
export const RANGES = {
  jobs: { min: 1, max: 1024, isWhole: true },
  count: { min: 0, max: 1e9, isWhole: true },
  maxNodes: { min: 1, max: 1e15, isWhole: true },
  unsolvable: { min: 0, max: 1, isWhole: false },
  time: { min: 0.001, max: 1e7, isWhole: false },
  wait: { min: 0, max: 1e7, isWhole: false },
  timeLimit: { min: 0.001, max: 3600, isWhole: false },
  memoryLimit: { min: 1, max: 65_536, isWhole: false },
} as const;

export type NumericOption = keyof typeof RANGES;

/** Returns `value`, or throws. `label` is what the user calls the option, and `typed` what they gave. */
export function inRange(option: NumericOption, value: unknown, label: string, typed = String(value)): number {
  const { min, max, isWhole } = RANGES[option];
  if (typeof value === 'number' && value >= min && value <= max && (!isWhole || Number.isInteger(value))) return value;
  throw new InputError(
    `${label} cannot be ${quoted(typed)}. Give a ${isWhole ? 'whole ' : ''}number from ${min} to ${grouped(max)}.`,
  );
}
