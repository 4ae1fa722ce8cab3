import { pathToFileURL } from 'node:url';
import { type Browser, chromium, type Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import which from 'which';
import { diagnostic } from '../../src/core/diagnostics.ts';
import { renderClassPage } from '../../src/report/html/class-page.ts';
import { renderFeedbackPage } from '../../src/report/html/feedback-page.ts';
import { forStudent } from '../../src/results/for-student.ts';
import type { Evidence, Report } from '../../src/results/report-schema.ts';
import { file, lacks } from '../support/helpers.ts';
import { EVIDENCE, largeClass, reportOf, resultOf, testOf } from './reports.ts';

const HOSTILE = `</script><!--<script></title></pre>"'><img src=x onerror=alert(1)>{{seed}}${'W'.repeat(200)}`;

function feedback(report: Report) {
  return renderFeedbackPage([forStudent(report, report.submissions[0])]);
}

function replayPage(changes: Partial<Evidence> = {}, letters?: string) {
  return feedback(reportOf([resultOf('a', { tests: [testOf({ evidence: { ...EVIDENCE, ...changes } })] })], letters));
}

describe('a feedback page', () => {
  it.each(['WA', 'JE'] as const)('keeps others, the seed and a hidden %s secret', (verdict) => {
    const evidence = {
      size: '3x3',
      board: 'SECRET',
      goal: 'SECRET',
      shortest: 'SECRET',
      moves: 'SECRET',
      output: 'SECRET',
      stderr: 'SECRET',
    };
    const tests = [
      testOf({ id: 'closed/7', group: 'closed', verdict, message: 'SECRET', hints: ['SECRET'], evidence }),
    ];
    const student = { key: 'a', name: 'a', sameAs: ['SECRET-twin'] };
    const message = verdict === 'JE' ? 'SECRET' : undefined;
    const diagnostics = message ? [diagnostic('judge-failed', { cause: message })] : [];
    const html = feedback(
      reportOf([resultOf('a', { tests, student, verdict, message, diagnostics }), resultOf('SECRET-twin')]),
    );
    expect(html).toContain('closed/7');
    expect(html).not.toContain('SECRET');
  });

  it.each([
    ['open', true],
    ['closed', false],
  ])('shows the time and memory of the group %s: %s', (group, isShown) => {
    const tests = [testOf({ id: `${group}/7`, group, cpuMs: 876, wallMs: 876, memoryKb: 543 * 1024 })];
    const html = feedback(reportOf([resultOf('a', { tests })]));
    expect([html.includes('876 ms'), html.includes('543 MB')]).toEqual([isShown, isShown]);
  });
});

describe.skipIf(lacks('chromium'))('in a browser', () => {
  let browser: Browser;
  let page: Page;
  const errors: string[] = [];

  beforeAll(async () => {
    const args = ['--disable-background-networking', '--disable-component-update'];
    browser = await chromium.launch({ executablePath: which.sync('chromium'), args });
  });
  afterAll(() => browser.close());
  afterEach(async () => {
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    await page.close();
    expect(errors.splice(0)).toEqual([]);
    expect(width).toBeLessThanOrEqual(360);
  });

  async function open(html: string, reducedMotion: 'reduce' | 'no-preference' = 'reduce') {
    page = await browser.newPage({ viewport: { width: 360, height: 700 }, reducedMotion, offline: true });
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => errors.push(message.text()));
    await page.clock.install();
    await page.goto(pathToFileURL(file('page.html', html)).href);
  }

  function texts(selector: string) {
    return page.locator(selector).allTextContents();
  }

  it('plays up to the wrong move, and then plays the rest of the solution', async () => {
    await open(replayPage({}, 'NSWE'), 'no-preference');
    await page.clock.runFor(10_000);
    expect(await texts('.status')).toEqual(['Move 3, “S”, leaves the board', 'Move 2 of 3']);
    expect(await texts('.moves')).toEqual(['SESE', 'SEE']);
    await page.press('.play', 'Enter');
    await page.clock.runFor(10_000);
    expect(await texts('.status')).toEqual(['Move 3, “S”, leaves the board', 'Solved in 3 moves']);
    expect(await page.getAttribute('.theirs .board', 'aria-label')).toBe('1 2 3, 4 5 6, 7 blank 8');
  });

  it('stays still for reduced motion, and steps by keyboard', async () => {
    await open(replayPage());
    expect(await texts('.theirs .status, .play')).toEqual(['Move 3, “d”, leaves the board', 'Play']);
    for (const button of ['.restart', '.step', '.step', '.back']) await page.press(button, 'Enter');
    await page.clock.runFor(10_000);
    expect(await texts('.status')).toEqual(['Move 1 of 4', 'Move 1 of 3']);
  });

  const large = `${Array.from({ length: 99 }, (_, index) => index + 1).join(' ')} x`;
  it.each([
    [{ moves: undefined, shortest: null }, ['No moves to show', 'None: the board is unsolvable']],
    [
      { size: '10x10', board: large, goal: large, moves: 'ud'.repeat(500), shortest: '' },
      ['Move 0 of the first 1,000', 'Solved in 0 moves'],
    ],
  ])('shows unusual evidence %#', async (changes, statuses) => {
    await open(replayPage({ ...changes, step: undefined }));
    expect(await texts('.status')).toEqual(statuses);
  });

  it('opens on the first failure, and shows any test that is picked', async () => {
    const tests = [
      testOf({ verdict: 'AC' }),
      testOf({ reason: 'illegal-move' }),
      testOf({ group: 'closed', verdict: 'TLE' }),
    ];
    await open(feedback(reportOf([resultOf('a', { tests })])));
    expect(await texts('.outcome')).toEqual(['Wrong answer: an illegal move']);
    await page.click('.chips .TLE');
    expect(await page.isVisible('.replay')).toBe(false);
    await page.selectOption('select', { index: 0 });
    expect(await texts('.outcome')).toEqual(['Accepted']);
    expect(await page.isVisible('.replay')).toBe(true);
  });

  it.each([feedback, renderClassPage])('keeps hostile text as text %#', async (render) => {
    const text = `${HOSTILE}\u202e\ud800`;
    const tests = [
      testOf({ id: text, message: text, hints: [text], evidence: { ...EVIDENCE, output: text, stderr: text } }),
    ];
    const student = { key: text, name: text, sameAs: [text] };
    const changes = { student, tests, notes: [text], compilerOutput: text, message: text };
    await open(render(reportOf([resultOf(text, changes), resultOf(text, { ...changes, score: null })])));
    expect(await page.locator('img, script').count()).toBe(2);
    const shown = await page.innerText('main');
    expect(shown).toContain(HOSTILE);
    expect(shown).not.toContain('\u202e');
  });

  it('never takes a missing score for a zero', async () => {
    const unsent = resultOf('c', { verdict: 'SKIP', score: null, message: 'Nothing was sent.', tests: [] });
    await open(renderClassPage(reportOf([unsent, resultOf('a #1', { score: 100 }), resultOf('b', { score: 9 })])));
    expect(await texts('.attention li')).toEqual(['SKIP c: Nothing was sent.']);
    expect(await texts('.summary b')).toEqual(['54.5', '54.5']);
    for (const order of [
      ['b', 'a #1', 'c'],
      ['a #1', 'b', 'c'],
    ]) {
      await page.getByRole('button', { name: 'Score' }).press('Enter');
      expect(await texts('tbody a')).toEqual(order);
    }
    expect(await page.getAttribute('tbody a', 'href')).toBe('feedback/a%20%231.html');
  });

  it('maps a large class in a small page', async () => {
    const html = renderClassPage(largeClass(1000));
    expect(html.length).toBeLessThan(2_000_000);
    await open(html);
    await page.hover('tbody svg', { position: { x: 1, y: 8 } });
    expect(await texts('.readout')).toEqual(['open/0: WA · s0']);
  });
});
