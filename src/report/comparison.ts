import { listed } from '../core/wording.ts';
import type { Comparison } from '../results/report-schema.ts';
import { formatMemory, formatTime } from './figures.ts';

const MAX_LISTED = 8;

function line(title: string, items: readonly string[]): string[] {
  return items.length > 0 ? [`${title}: ${listed(items, MAX_LISTED)}`] : [];
}

export function describeComparison(comparison: Comparison): string[] {
  const { regressed, newlyFailing, newlyPassing, uncompared = [], slower, larger } = comparison;
  const changes = (list: Comparison['slower'], format: (figure: number) => string): string[] =>
    list.map(
      ({ id, before, after }) => `${id === 'all' ? 'all tests together' : id} (${format(before)} -> ${format(after)})`,
    );
  return [
    regressed
      ? 'Regressed against the baseline.'
      : `No regression against the baseline${uncompared.length > 0 ? ', on the tests that it ran' : ''}.`,
    ...line('Newly failing', newlyFailing),
    ...line('Newly passing', newlyPassing),
    ...line('Failing, and skipped in the baseline', uncompared),
    ...line('Slower', changes(slower, formatTime)),
    ...line('Larger', changes(larger, formatMemory)),
  ];
}
