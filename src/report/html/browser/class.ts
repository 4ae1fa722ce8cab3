import type { ClassData } from '../class-data.ts';
import { find, pageData } from './dom.ts';
import { showSideBySide } from './side-by-side.ts';
import { connectTable } from './table.ts';

const data = pageData<ClassData>();

function nameTest({ target, clientX }: PointerEvent): void {
  if (!(target instanceof SVGPathElement && target.ownerSVGElement)) return;
  const { left, width } = target.ownerSVGElement.getBoundingClientRect();
  const id = data.testIds[Math.floor(((clientX - left) / width) * data.testIds.length)];
  const cell = target.closest('td');
  if (!id || !cell) return;
  cell.title = `${id}: ${target.classList.value}`;
  find(document, '.readout').textContent = `${cell.title} · ${target.closest('tr')?.cells[0].dataset.value}`;
}

connectTable(find(document, '#students'));
const body = find(document, 'tbody');
body.onpointermove = nameTest;
body.onpointerdown = nameTest;

for (const [index, details] of document.querySelectorAll('.pair').entries()) {
  const { sides, matches } = data.pairs[index];
  const sources = sides.map((side) => data.sources[side]);
  details.addEventListener('toggle', () => details.append(showSideBySide(sources, matches)), { once: true });
}

// Following these would replace the table's state, which the address holds.
for (const link of document.querySelectorAll<HTMLAnchorElement>('nav a')) {
  link.onclick = (event) => {
    event.preventDefault();
    find(document, link.hash).scrollIntoView();
  };
}
