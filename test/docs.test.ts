// Follows each page of the manual as a reader would. ./docs/pages.ts says how the examples are written.
import { chmodSync, cpSync, existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, onTestFinished, test } from 'vitest';
import { anchorsOf, matchesShown, PAGES, proseOf, stepsOf } from './docs/pages.ts';
import { CLI, cli, folder, lacks, ROOT, sample, until } from './support/helpers.ts';
import { startRedis } from './support/redis.ts';

/** The only commands that are not run. None of them calls tilejudge, and a script that they name must exist. */
const NOT_RUN = [
  /^npm (install|ci)\b/, // These change the machine. package.test.ts installs the tarball.
  /^(npm (start|test|run [\w:]+)|npx vitest)\b/, // These rebuild dist/ under the other tests, or take many minutes.
];

/** Commands that run until they are stopped, and what they print once they are ready. */
const SERVERS = [
  [/^tilejudge worker /, 'is ready'],
  [/^tilejudge judge .*--watch/, 'Watching for changes'],
];

/** What a page takes for granted, as a script. All else that it needs, it must make itself. */
const GIVEN = {
  'README.md': `
    cp submissions/eight/wrong_answer/astar_classic_bugs.cpp solver.cpp
    cp solver.cpp ada.cpp && cp submissions/eight/accepted/astar.cpp ben.cpp
    python3 -m zipfile -c submissions.zip ada.cpp ben.cpp`,
  // The CI job's base branch. It does not compile, so that no noise in the times can count as a regression.
  'docs/practice.md': `
    cp submissions/eight/compile_error/missing_semicolon.cpp solver.cpp
    git init -q && git add solver.cpp
    base=$(git -c user.name=a -c user.email=a@example.com commit-tree -m a $(git write-tree))
    git update-ref refs/remotes/origin/main $base`,
};

const PROGRAMS = {
  tilejudge: `exec '${process.execPath}' '${CLI}' "$@"`,
  npx: '[ "$1" = tilejudge ] && exec "$@"',
  // A stand-in for `oj test -d FOLDER -c PROGRAM --judge-command COMMAND`, on two of the tests.
  oj: `set -e
    [ "$1 $2 $4 $6" = 'test -d -c --judge-command' ]
    for name in edges-04 unsolvable-01; do
      $5 < "$3/$name.in" > actual
      $7 "$3/$name.in" actual "$3/$name.out"
    done`,
};

const bin = folder(Object.fromEntries(Object.entries(PROGRAMS).map(([name, body]) => [name, `#!/bin/sh\n${body}\n`])));
for (const name of Object.keys(PROGRAMS)) chmodSync(join(bin, name), 0o755);
const cache = folder();

/** A folder with the samples in it, and a way to run shell there. Standard error is merged, as on a terminal. */
function terminalFor(page) {
  const cwd = folder();
  cpSync(sample('.'), join(cwd, 'submissions'), { recursive: true });
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(ROOT, join(cwd, 'node_modules/tilejudge'));
  const env = {
    PATH: [bin, dirname(process.execPath), process.env.PATH].join(delimiter),
    // The solver's page clears its cache, and its answers depend on the tables there.
    TILEJUDGE_CACHE: page === 'docs/solver.md' ? folder() : cache,
    TILEJUDGE_ISOLATION: undefined,
    FORCE_COLOR: '0',
    GITHUB_BASE_REF: 'main',
    RUNNER_TEMP: folder(),
  };
  const run = (line) =>
    execa('bash', ['-e', '-o', 'pipefail', '-c', `exec 2>&1\n${line}`], { cwd, env, input: '', reject: false });
  return { cwd, env, run };
}

/** Waits until the process is ready, and ends it with Ctrl-C when the page is done. Gives what it printed so far. */
async function leaveRunning(running, sign) {
  let printed = '';
  running.stdout.on('data', (chunk) => {
    printed += chunk;
  });
  onTestFinished(async () => {
    running.kill('SIGINT');
    expect((await running).exitCode, printed).toBe(130);
  });
  await until(() => printed.includes(sign) || running.nodeChildProcess.exitCode !== null);
  expect(printed).toContain(sign);
  return printed;
}

async function follow(page) {
  const { cwd, env, run } = terminalFor(page);
  expect(await run(GIVEN[page] ?? '')).toMatchObject({ exitCode: 0, stdout: '' });
  let redisUrl = '';
  for (const { path, content, command, exitCode, shown } of stepsOf(page)) {
    if (path) {
      writeFileSync(join(cwd, path), content);
      continue;
    }
    if (NOT_RUN.some((pattern) => pattern.test(command))) {
      expect(command.replace(/ # .*/, '')).not.toContain('tilejudge');
      const [, script] = /^npm (?:run |(?=start|test))([\w:]+)/.exec(command) ?? [];
      if (script) expect((await import('../package.json')).scripts).toHaveProperty([script]);
      continue;
    }
    const [, variable] = /^export (\w+)=/.exec(command) ?? [];
    if (variable) {
      env[variable] = (await run(`${command}\nprintenv ${variable}`)).stdout;
      continue;
    }
    // Whatever server a page names, the command gets one that this test has started.
    if (/rediss?:\/\//.test(command)) redisUrl ||= (await startRedis(env.TILEJUDGE_REDIS_PASSWORD)).url;
    const local = (text) => text.replace(/rediss?:\/\/[^\s'"]*[^\s'":]/g, redisUrl);
    const [, sign] = SERVERS.find(([pattern]) => pattern.test(command)) ?? [];
    let printed = '';
    if (sign) {
      printed = await leaveRunning(run(`exec ${local(command)}`), sign);
    } else {
      const result = await run(local(command));
      printed = result.stdout;
      expect.soft(result.exitCode, `$ ${command}\n${printed}\n`).toBe(exitCode);
    }
    if (shown !== undefined && !matchesShown(printed, local(shown))) expect.soft(printed, `$ ${command}`).toBe(shown);
  }
}

describe('the commands work as shown', () => {
  const NEEDS = {
    'docs/many-machines.md': ['redis-server'],
    'docs/languages.md': ['perl'],
    'docs/practice.md': ['git'],
  };
  for (const page of PAGES) test.skipIf(lacks('g++', 'python3', ...(NEEDS[page] ?? [])))(page, () => follow(page));

  test('no page has an indented block, which would not be run', () => {
    for (const page of PAGES) expect(proseOf(page), page).not.toMatch(/\n\n {4,}\S/);
  });

  test('only cuts and figures of the machine may differ from the output shown', () => {
    const shown = 'AC 15/15  limits 1 s and 256 MB\n...\n  edges  AC  2.4 ms  1.6 MB\n';
    const printed = 'AC 15/15  limits 1 s and 256 MB\na\nb\n  edges  AC   31 ms   12 MB';
    expect(matchesShown(printed, shown)).toBe(true);
    for (const wrong of [printed.replace('256', '128'), printed.replace('  AC', '  WA'), `${printed}\nmore`])
      expect(matchesShown(wrong, shown), wrong).toBe(false);
  });
});

describe('what the prose names exists', () => {
  const spans = PAGES.flatMap((page) =>
    [...proseOf(page).matchAll(/`([^`]+)`/g)].map(([, span]) => ({ page, span: span.replace(/\s+/g, ' ') })),
  );

  test('commands and flags', async () => {
    const commands = [...(await cli(['--help'])).stdout.matchAll(/^ {2}tilejudge (\w+)/gm)].map(([, name]) => name);
    const helps = new Map();
    for (const name of commands) helps.set(name, (await cli([name, '--help'])).stdout);
    for (const { page, span } of spans) {
      const [, prefix, word] = /^(tilejudge )?(\S*)/.exec(span);
      if (prefix) expect.soft(commands, `${page}: ${span}`).toContain(word);
      const help = word.startsWith('--') ? [...helps.values()].join('\n') : helps.get(word);
      for (const flag of (help && span.match(/--[a-z-]+/g)) ?? [])
        expect.soft(help.includes(` ${flag} `), `${page}: ${span}`).toBe(true);
    }
  });

  test('problems and tests', async () => {
    const named = (pattern) => spans.flatMap(({ span }) => pattern.exec(span)?.[1] ?? []);
    for (const problem of named(/(?:^| )-p ([a-z][\w-]*)/))
      expect(existsSync(join(ROOT, 'problems', problem))).toBe(true);
    const { stdout } = await cli(['judge', sample('eight/wrong_answer/greedy.js'), '--fail-fast', '--json']);
    const known = JSON.parse(stdout).submissions[0].tests.flatMap(({ id, group }) => [id, group]);
    for (const id of [...named(/--test ([a-z][\w/-]*)/), ...named(/^([a-z]+\/\d+)$/)]) expect(known).toContain(id);
  });

  test('links', () => {
    for (const page of PAGES) {
      for (const [link, path, anchor] of proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)) {
        const target = path ? join(dirname(page), path) : page;
        expect(existsSync(join(ROOT, target)), `${page}: ${link}`).toBe(true);
        if (anchor) expect.soft(anchorsOf(target), `${page}: ${link}`).toContain(anchor);
      }
    }
  });
});
