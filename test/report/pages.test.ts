import { describe, expect, it } from 'vitest';
import { diagnostic } from '../../src/core/diagnostics.ts';
import { renderClassPage } from '../../src/report/html/class-page.ts';
import { renderFeedbackPage } from '../../src/report/html/feedback-page.ts';
import { forStudent } from '../../src/results/for-student.ts';
import type { Evidence, Report } from '../../src/results/report-schema.ts';
import { BROWSERS, isVisible, pressEnter, textsOf, useBrowser } from '../support/browser.ts';
import { lacks } from '../support/helpers.ts';
import { EVIDENCE, reportOf, resultOf, testOf } from './reports.ts';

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

describe.skipIf(lacks(...BROWSERS)).each(BROWSERS)('in %s', (browser) => {
  const open = useBrowser(browser);

  it('opens still, on the wrong move, and can play the rest of the solution', async () => {
    const page = await open(replayPage({}, 'NSWE'));
    expect(await textsOf(page, '.status')).toEqual(['Move 3, “S”, leaves the board', 'Move 2 of 3']);
    expect(await textsOf(page, '.moves, .play')).toEqual(['SESE', 'SEE', 'Play']);
    await pressEnter(page, '.play');
    await expect
      .poll(() => textsOf(page, '.status'), { timeout: 30_000 })
      .toEqual(['Move 3, “S”, leaves the board', 'Solved in 3 moves']);
    expect(await page.$eval('.theirs .board', ({ ariaLabel }) => ariaLabel)).toBe('1 2 3, 4 5 6, 7 blank 8');
  });

  it('steps by keyboard', async () => {
    const page = await open(replayPage());
    for (const button of ['.restart', '.step', '.step', '.back']) await pressEnter(page, button);
    expect(await textsOf(page, '.status')).toEqual(['Move 1 of 4', 'Move 1 of 3']);
  });

  const large = `${Array.from({ length: 99 }, (_, index) => index + 1).join(' ')} x`;
  it.each([
    [{ moves: undefined, shortest: null }, ['No moves to show', 'None: the board is unsolvable']],
    [
      { size: '10x10', board: large, goal: large, moves: 'ud'.repeat(500), shortest: '' },
      ['Move 0 of the first 1,000', 'Solved in 0 moves'],
    ],
  ])('shows unusual evidence %#', async (changes, statuses) => {
    const page = await open(replayPage({ ...changes, step: undefined }));
    expect(await textsOf(page, '.status')).toEqual(statuses);
  });

  it('opens on the first failure, and shows any test that is picked', async () => {
    const tests = [
      testOf({ verdict: 'AC' }),
      testOf({ reason: 'illegal-move' }),
      testOf({ group: 'closed', verdict: 'TLE' }),
    ];
    const page = await open(feedback(reportOf([resultOf('a', { tests })])));
    expect(await textsOf(page, '.outcome')).toEqual(['Wrong answer: an illegal move']);
    await page.click('.chips .TLE');
    expect(await isVisible(page, '.replay')).toBe(false);
    await page.select('select', 'open/1 (AC)');
    expect(await textsOf(page, '.outcome')).toEqual(['Accepted']);
    expect(await isVisible(page, '.replay')).toBe(true);
  });

  it.each([feedback, renderClassPage])('keeps hostile text as text %#', async (render) => {
    const text = `${HOSTILE}\u202e\ud800`;
    const tests = [
      testOf({ id: text, message: text, hints: [text], evidence: { ...EVIDENCE, output: text, stderr: text } }),
    ];
    const student = { key: text, name: text, sameAs: [text] };
    const changes = {
      student,
      tests,
      notes: [text],
      decisions: [{ at: '', comment: text }],
      compilerOutput: text,
      message: text,
    };
    const page = await open(render(reportOf([resultOf(text, changes), resultOf(text, { ...changes, score: null })])));
    expect(await page.$$('img, script')).toHaveLength(2);
    const shown = await page.$eval('main', ({ textContent }) => textContent);
    expect(shown).toContain(HOSTILE);
    expect(shown).not.toContain('\u202e');
  });
});
