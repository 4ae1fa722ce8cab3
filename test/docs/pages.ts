// Reads the examples in the manual. The conventions that a page must follow:
//
// - A `console` block has commands after `$ `, each followed by what it prints. `...` stands for any lines, or for any
//   text within a line. An `sh` block has only commands. In a `yaml` block, each `run:` is one.
// - A command exits 0, unless its comment says `exits N`.
// - A block that opens with ```LANGUAGE file=PATH is a file that the reader saves.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { ROOT } from '../support/helpers.ts';

const BLOCK = /^ *```(.*)\n([\s\S]*?)^ *```$/gm;
const CALLS_TILEJUDGE = /(^|[$|&;'"]|npx) *tilejudge [a-z-]/m;

export const PAGES = ['README.md', ...readdirSync(join(ROOT, 'docs')).map((name) => `docs/${name}`)].filter((name) =>
  name.endsWith('.md'),
);

export function textOf(page) {
  return readFileSync(join(ROOT, page), 'utf8');
}

export function proseOf(page) {
  return textOf(page).replace(BLOCK, '');
}

function commandOf(command, shown?) {
  return { command, exitCode: Number(/ # .*\bexits (\d+)/.exec(command)?.[1] ?? 0), shown };
}

/** The files to save and the commands to run, in the page's order. */
export function stepsOf(page) {
  return [...textOf(page).matchAll(BLOCK)].flatMap(([, info, body]) => {
    const [, path] = / file=(\S+)/.exec(info) ?? [];
    if (path) return [{ path, content: body }];
    if (info === 'sh') return body.split('\n').flatMap((line) => (/^\s*(#|$)/.test(line) ? [] : commandOf(line)));
    if (info === 'console') {
      const [before, ...parts] = body.split(/^\$ /m);
      if (before) throw new Error(`${page} shows output with no command:\n${before}`);
      return parts.map((part) => commandOf(part.slice(0, part.indexOf('\n')), part.slice(part.indexOf('\n') + 1)));
    }
    if (info === 'yaml') {
      const steps = Object.values(parse(body).jobs).flatMap((job) => job.steps);
      return steps.flatMap(({ run }) => (run ? commandOf(run) : []));
    }
    if (CALLS_TILEJUDGE.test(body)) throw new Error(`${page} has a command in a block that is not run:\n${body}`);
    return [];
  });
}

/** Takes out what depends on the machine or on chance. The limits that a report states are kept. */
function steady(text) {
  return text
    .replace(/\ufeff/g, '')
    .replace(/(?<= {2})[\d.,]+( ms| s| MB|%)(?= {2}|$)/gm, 'FIGURE')
    .replace(/Suggested: [\d.]+ s/g, 'Suggested: FIGURE')
    .replace(/seed [\da-f]{8,}/g, 'seed RANDOM')
    .replace(/(isolation:?) (namespaces|landlock)/gi, '$1 CONFINED')
    .trimEnd()
    .split('\n')
    .map((line) => `${line.trim().replace(/ +/g, ' ')}\n`);
}

export function matchesShown(printed, shown) {
  const literal = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  const lines = steady(shown).map((line) =>
    line === '...\n' ? '(?:.*\n)*' : line.split('...').map(literal).join('.*'),
  );
  return new RegExp(`^${lines.join('')}$`).test(steady(printed).join(''));
}

/** The anchors that GitHub gives to a page's headings. */
export function anchorsOf(page) {
  return [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}
