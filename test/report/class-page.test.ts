import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, it } from 'vitest';
import { REASONS } from '../../src/contract/check-answer.ts';
import { grade } from '../../src/grading/grade.ts';
import { renderClassPage } from '../../src/report/html/class-page.ts';
import { BROWSERS, pressEnter, textsOf, useBrowser } from '../support/browser.ts';
import { RIGHT, WRONG } from '../support/classes.ts';
import { folder, lacks, problemFile } from '../support/helpers.ts';
import { madeUpProgram } from '../support/made-up-programs.ts';
import { largeClass, reportOf, resultOf, testOf } from './reports.ts';

const DESK = { width: 1200, height: 700 };
const SCORE_HEADING = 'thead th:nth-child(3) button';
let index: URL;

beforeAll(async () => {
  const out = folder();
  const files = {
    'Ann Lee.js': `${madeUpProgram('js', 1)}${RIGHT}`,
    'Bo Wu.js': `// </script><img src=x>\n${madeUpProgram('js', 1, true)}${WRONG}`,
    'Cy Lée.js': `// Mine\n${WRONG}`,
    'Di Ng.js': 'setTimeout(() => {}, 60_000)',
  };
  await grade(folder(files), { out, problem: problemFile(), timeLimit: 0.5 });
  index = pathToFileURL(join(out, 'index.html'));
});

describe.skipIf(lacks(...BROWSERS)).each(BROWSERS)('the class page in %s', (browser) => {
  const open = useBrowser(browser);

  it('never takes a missing score for a zero', async () => {
    const unsent = resultOf('c', { verdict: 'SKIP', score: null, message: 'Nothing was sent.', tests: [] });
    const page = await open(
      renderClassPage(reportOf([unsent, resultOf('a #1', { score: 100 }), resultOf('b', { score: 9 })])),
    );
    expect(await textsOf(page, '.attention li')).toEqual(['SKIP c: Nothing was sent.']);
    expect(await textsOf(page, '.summary b')).toEqual(['54.5', '54.5']);
    for (const order of [
      ['b', 'a #1', 'c'],
      ['a #1', 'b', 'c'],
    ]) {
      await pressEnter(page, SCORE_HEADING);
      expect(await textsOf(page, 'tbody a')).toEqual(order);
    }
    expect(await page.$eval('tbody a', (link) => link.getAttribute('href'))).toBe('feedback/a%20%231.html');
  });

  it('maps a large class in a small page, under headings that stay in view', async () => {
    const html = renderClassPage(largeClass(1000));
    expect(html.length).toBeLessThan(2_000_000);
    const page = await open(html, DESK);
    const { x, y } = await page.$eval('tbody svg', (strip) => strip.getBoundingClientRect().toJSON());
    expect(y).toBeLessThan(DESK.height / 2);
    await page.mouse.move(x + 1, y + 8);
    await expect.poll(() => textsOf(page, '.readout')).toEqual(['open/0: WA · s0']);
    expect((await textsOf(page, 'tbody tr:first-child td')).at(-1)).toBe('55/110');
    await page.evaluate(() => scrollTo(0, 5000));
    expect(await page.$eval('thead', (head) => Math.round(head.getBoundingClientRect().y))).toBe(0);
  });

  it('keeps its search, filter and sort through Back, and in its address', async () => {
    const page = await open(index, DESK);
    await page.type('input', 'LEE');
    await page.click(SCORE_HEADING);
    expect(await textsOf(page, 'tbody a')).toEqual(['Cy Lée', 'Ann Lee']);
    for (const verdict of ['WA', 'TLE']) await page.click(`.tools .${verdict}`);
    const shown = () => textsOf(page, 'tbody a, output, [aria-sort]');
    expect(await shown()).toEqual(['1 of 4 shown', 'Score', 'Cy Lée']);
    await page.click('tbody a');
    await expect.poll(() => textsOf(page, 'h1'), { timeout: 30_000 }).toEqual(['Cy Lée']);
    await page.evaluate(() => history.back());
    await expect.poll(shown, { timeout: 30_000 }).toEqual(['1 of 4 shown', 'Score', 'Cy Lée']);
    const reopened = await open(new URL(await page.evaluate(() => location.href)), DESK);
    expect(await textsOf(reopened, 'tbody a')).toEqual(['Cy Lée']);
  });

  it('shows a similar pair side by side, as text, and lines a match up', async () => {
    const page = await open(index);
    await pressEnter(page, '.pair summary');
    await page.waitForSelector('.sides');
    expect(await textsOf(page, 'figcaption')).toEqual(['Ann Lee', 'Bo Wu']);
    expect(await textsOf(page, 'figure:nth-child(2) pre > :not(.match):first-child')).toEqual([
      '// </script><img src=x>',
    ]);
    await page.$eval('.match', (line) => line.click());
    const [, scrolled] = await page.$$eval('.listing', (listings) => listings.map(({ scrollTop }) => scrollTop));
    expect(scrolled).toBeGreaterThan(1000);
  });

  it('shows how long a sleeping program was waited for', async () => {
    const page = await open(index);
    expect(await textsOf(page, 'tbody tr:last-child td')).toEqual([
      'TLE',
      '0/100',
      expect.stringMatching(/^[\d.]+ s$/),
      '0/1',
    ]);
  });

  it('names every kind of mistake, and says how many causes it leaves out', async () => {
    const tests = Array.from({ length: 20 }, (_, at) =>
      testOf({ reason: REASONS[at % REASONS.length], hints: [`Hint ${at}`] }),
    );
    const page = await open(renderClassPage(reportOf([resultOf('a', { tests })])));
    expect(await textsOf(page, '.charts > :nth-child(2) dt')).toHaveLength(REASONS.length);
    expect(await textsOf(page, '.wide p')).toEqual(['And 9 more, none of them commoner.']);
  });
});
