import type { SimilarPair } from '../../../results/similar-work.ts';
import type { ShownSource } from '../class-data.ts';
import { element } from './dom.ts';

const COLOURS = 4;

interface Side {
  readonly figure: HTMLElement;
  readonly listing: HTMLElement;
  /** Through all its files. */
  readonly lines: readonly HTMLElement[];
}

function sideOf({ name, files }: ShownSource): Side {
  const listing = element('div', '', 'listing');
  listing.tabIndex = 0;
  const lines = files.flatMap(({ path, text }) => {
    const own = text.split('\n').map((line) => element('div', line));
    const block = element('pre');
    for (const line of own) block.append(line);
    listing.append(element('h3', path), block);
    return own;
  });
  const figure = element('figure');
  figure.append(element('figcaption', name), listing);
  return { figure, listing, lines };
}

/** Matching passages have one colour, and a click on either brings the other level with it. */
export function showSideBySide(sources: readonly ShownSource[], matches: SimilarPair['matches']): HTMLElement {
  const sides = sources.map(sideOf);
  const length = ([[first, last]]: SimilarPair['matches'][number]): number => last - first;
  // A line that is in several passages goes with the longest.
  for (const [index, match] of [...matches.entries()].sort(([, a], [, b]) => length(a) - length(b))) {
    for (const [place, [first, last]] of match.entries()) {
      const [own, other] = [sides[place], sides[1 - place]];
      const alignOther = (): void => {
        const gap =
          other.lines[match[1 - place][0]].getBoundingClientRect().top - own.lines[first].getBoundingClientRect().top;
        other.listing.scrollTop += gap;
      };
      for (const line of own.lines.slice(first, last + 1)) {
        line.className = `match colour-${index % COLOURS}`;
        line.onclick = alignOther;
      }
    }
  }
  const view = element('div', '', 'sides');
  view.append(
    ...sides.map(({ figure }) => figure),
    element('p', 'Click a marked passage to line up its match.', 'muted'),
  );
  return view;
}
