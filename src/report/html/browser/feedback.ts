import type { FeedbackData, ShownTest, ShownTests } from '../feedback-data.ts';
import { element, find, pageData } from './dom.ts';
import { Player } from './player.ts';

function showStream(root: HTMLElement, text: string | undefined): void {
  root.hidden = text === undefined;
  find(root, 'pre').textContent = text || '(nothing)';
}

function explain(detail: HTMLElement, { outcome, figures, message = '', hints = [], evidence }: ShownTest): void {
  const place = evidence?.case && `board ${evidence.case} of the input`;
  find(detail, '.outcome').textContent = outcome;
  find(detail, '.figures').textContent = [figures, place].filter(Boolean).join(' · ');
  find(detail, '.message').textContent = message;
  find(detail, '.hints').replaceChildren(...hints.map((hint) => element('p', hint)));
  showStream(find(detail, '.call'), evidence?.call);
  showStream(find(detail, '.output'), evidence?.output);
  showStream(find(detail, '.stderr'), evidence?.stderr);
}

function createChip({ id, verdict, outcome }: ShownTest): HTMLButtonElement {
  const chip = element('button', verdict === 'AC' ? '✓' : verdict === 'SKIP' ? '–' : verdict, verdict);
  chip.title = `${id}: ${outcome}`;
  chip.setAttribute('aria-label', chip.title);
  return chip;
}

function connect(article: HTMLElement, { tests, first }: ShownTests, letters: string): void {
  const detail = article.querySelector<HTMLElement>('.detail');
  if (!detail) return;
  const player = new Player(find(detail, '.replay'), letters);
  const picker = find<HTMLSelectElement>(detail, 'select');
  const chips = tests.map(createChip);
  const choose = (chosen: number): void => {
    picker.selectedIndex = chosen;
    for (const [index, chip] of chips.entries()) chip.setAttribute('aria-current', `${index === chosen}`);
    explain(detail, tests[chosen]);
    player.load(tests[chosen].evidence);
  };
  for (const [index, chip] of chips.entries()) {
    picker.append(element('option', `${tests[index].id} (${tests[index].verdict})`));
    chip.onclick = () => {
      choose(index);
      picker.scrollIntoView({ block: 'nearest' });
    };
  }
  for (const group of article.querySelectorAll<HTMLElement>('.chips')) {
    for (const index of group.dataset.tests?.match(/\d+/g) ?? []) group.append(chips[Number(index)]);
  }
  picker.onchange = () => choose(picker.selectedIndex);
  find(detail, '.picker').hidden = false;
  choose(first);
}

const { submissions, letters } = pageData<FeedbackData>();
for (const [index, shown] of submissions.entries()) connect(find(document, `#submission-${index}`), shown, letters);
