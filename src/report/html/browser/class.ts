import { find, pageData } from './dom.ts';

const body = find<HTMLTableSectionElement>(document, 'tbody');
const headings = [...document.querySelectorAll<HTMLTableCellElement>('thead th')];
const testIds = pageData<string[]>();
const collator = new Intl.Collator(undefined, { numeric: true });

function sortBy(heading: HTMLTableCellElement): void {
  const sign = heading.getAttribute('aria-sort') === 'ascending' ? -1 : 1;
  for (const other of headings) other.removeAttribute('aria-sort');
  heading.setAttribute('aria-sort', sign > 0 ? 'ascending' : 'descending');
  const compare =
    'numeric' in heading.dataset ? (a: string, b: string): number => Number(a) - Number(b) : collator.compare;
  const entries = [...body.rows].map((row) => ({ row, value: row.cells[heading.cellIndex].dataset.value ?? '' }));
  // A missing value is not a low one, so it goes last in either direction.
  entries.sort((a, b) => Number(a.value === '') - Number(b.value === '') || sign * compare(a.value, b.value));
  body.replaceChildren();
  body.append(...entries.map(({ row }) => row));
}

function nameTest({ target, clientX }: PointerEvent): void {
  if (!(target instanceof SVGPathElement && target.ownerSVGElement)) return;
  const { left, width } = target.ownerSVGElement.getBoundingClientRect();
  const id = testIds[Math.floor(((clientX - left) / width) * testIds.length)];
  const cell = target.closest('td');
  if (!id || !cell) return;
  cell.title = `${id}: ${target.classList.value}`;
  find(document, '.readout').textContent = `${cell.title} · ${target.closest('tr')?.cells[0].dataset.value}`;
}

for (const heading of headings) find(heading, 'button').onclick = () => sortBy(heading);
body.onpointermove = nameTest;
body.onpointerdown = nameTest;
