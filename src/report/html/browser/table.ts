// Sorts and filters the table of students. Its state lives in the address, and so outlasts Back and a reload.

import { find } from './dom.ts';

const collator = new Intl.Collator(undefined, { numeric: true });

/** Without case or accents. */
function folded(text: string): string {
  return text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
}

function sorted(
  rows: readonly HTMLTableRowElement[],
  heading: HTMLTableCellElement,
  sign: number,
): HTMLTableRowElement[] {
  const compare =
    'numeric' in heading.dataset ? (a: string, b: string): number => Number(a) - Number(b) : collator.compare;
  const entries = rows.map((row) => ({ row, value: row.cells[heading.cellIndex].dataset.value ?? '' }));
  // A missing value is not a low one, so it goes last in either direction.
  entries.sort((a, b) => Number(a.value === '') - Number(b.value === '') || sign * compare(a.value, b.value));
  return entries.map(({ row }) => row);
}

export function connectTable(root: HTMLElement): void {
  const body = find<HTMLTableSectionElement>(root, 'tbody');
  const search = find<HTMLInputElement>(root, 'input');
  const headings = [...root.querySelectorAll<HTMLTableCellElement>('thead th')];
  const filters = [...root.querySelectorAll<HTMLButtonElement>('.tools button')];
  const entries = [...body.rows].map((row) => ({
    row,
    text: folded(row.dataset.search ?? ''),
    marks: row.dataset.marks?.split(' ') ?? [],
  }));
  const state = new URLSearchParams(location.hash.slice(1));

  const show = (): void => {
    const words = folded(state.get('search') ?? '').split(/\s+/);
    const chosen = state.getAll('only');
    const rows = entries
      .filter(({ marks }) => chosen.length === 0 || chosen.some((mark) => marks.includes(mark)))
      .filter(({ text }) => words.every((word) => text.includes(word)))
      .map(({ row }) => row);
    const by = headings.find(({ textContent }) => textContent === state.get('sort'));
    const order = state.get('order') === 'descending' ? 'descending' : 'ascending';
    for (const heading of headings) heading.removeAttribute('aria-sort');
    by?.setAttribute('aria-sort', order);
    for (const filter of filters) filter.setAttribute('aria-pressed', `${chosen.includes(filter.value)}`);
    body.replaceChildren();
    body.append(...(by ? sorted(rows, by, order === 'ascending' ? 1 : -1) : rows));
    find(root, 'output').textContent = rows.length < entries.length ? `${rows.length} of ${entries.length} shown` : '';
  };
  const update = (): void => {
    history.replaceState(null, '', `#${state}`);
    show();
  };

  for (const heading of headings) {
    find(heading, 'button').onclick = () => {
      state.set('sort', heading.textContent ?? '');
      state.set('order', heading.getAttribute('aria-sort') === 'ascending' ? 'descending' : 'ascending');
      update();
    };
  }
  for (const filter of filters) {
    filter.onclick = () => {
      if (state.has('only', filter.value)) state.delete('only', filter.value);
      else state.append('only', filter.value);
      update();
    };
  }
  search.oninput = () => {
    state.set('search', search.value);
    update();
  };
  // A later run may have left nobody with a mark that the address names, and so no button to release.
  for (const mark of state.getAll('only')) if (!filters.some(({ value }) => value === mark)) state.delete('only', mark);
  search.value = state.get('search') ?? '';
  find(root, '.tools').hidden = false;
  if (state.size > 0) show();
}
