import { pathToFileURL } from 'node:url';
import puppeteer, { type Browser, type Page } from 'puppeteer-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import which from 'which';
import { file } from './helpers.ts';

const PHONE = { width: 360, height: 700 };

/** Both ask for reduced motion, so that a page stands still until it is told to move. */
const LAUNCHES = {
  chromium: {
    browser: 'chrome',
    args: [
      '--disable-background-networking',
      '--disable-component-update',
      '--force-prefers-reduced-motion',
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    ],
  },
  'firefox-esr': { browser: 'firefox', extraPrefsFirefox: { 'ui.prefersReducedMotion': 1 } },
} as const;

export const BROWSERS = Object.keys(LAUNCHES) as (keyof typeof LAUNCHES)[];

/** Starts a browser for a suite. Every page that it opens must log nothing, and fit its width. */
export function useBrowser(program: keyof typeof LAUNCHES) {
  let browser: Browser;
  beforeAll(async () => {
    browser = await puppeteer.launch({ ...LAUNCHES[program], executablePath: which.sync(program) });
  });
  afterAll(() => browser.close());
  return async (source: string | URL, viewport = PHONE) => {
    const page = await browser.newPage();
    const errors: string[] = [];
    page.on('pageerror', (error) => errors.push(String(error)));
    page.on('console', (message) => errors.push(message.text()));
    onTestFinished(async () => {
      const width = await page.evaluate(() => document.documentElement.scrollWidth);
      await page.close();
      expect(errors).toEqual([]);
      expect(width).toBeLessThanOrEqual(viewport.width);
    });
    await page.setViewport(viewport);
    await page.goto(String(typeof source === 'string' ? pathToFileURL(file('page.html', source)) : source));
    return page;
  };
}

export function textsOf(page: Page, selector: string) {
  return page.$$eval(selector, (elements) => elements.map(({ textContent }) => textContent));
}

export async function pressEnter(page: Page, selector: string) {
  await page.focus(selector);
  await page.keyboard.press('Enter');
}

export function isVisible(page: Page, selector: string) {
  return page.$eval(selector, (element) => element.checkVisibility());
}
