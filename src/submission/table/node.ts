import type { LanguageEntry } from '../language-schema.ts';

const NODE = ['{node}', '--max-old-space-size={heapMb}', '--max-semi-space-size=8', '--stack-size={stackKb}'];
const BUNDLE = ['--bundle', '--platform=node', '--target=node26', '--log-level=error'];
const ESBUILD = ['{esbuild}', '{entry}', ...BUNDLE];
const NODE_TRAITS = {
  // The driver takes one flat script, in which it can reach what the student never exported.
  called: {
    build: [
      { command: ['{esbuild}', '{sources}', ...BUNDLE, '--tree-shaking=false', '--outfile=tilejudge-script.js'] },
    ],
    run: [...NODE, '{build}/{entry}', '{build}/tilejudge-script.js'],
  },
  family: 'node' as const,
  timeFactor: 3,
  memoryAllowanceMb: 96,
  // Some builds of Node refuse to start if they may not read this file.
  environment: { OPENSSL_CONF: '/dev/null' },
  outOfMemory: '(?:^|\\n)(?:FATAL ERROR: .*heap out of memory|RangeError: Array buffer allocation failed)',
  selfTest: "console.log('ok');\n",
  importTest: "import('{name}').then(() => console.log('ok'));\n",
};
const REQUIRE_IN_MODULE =
  "import{createRequire as __require_from}from'node:module';var require=__require_from(import.meta.url);";

export const JAVASCRIPT: LanguageEntry = {
  name: 'JavaScript',
  extensions: ['.js', '.mjs', '.cjs'],
  build: [{ command: ['{node}', '--check', '{entry}'] }],
  run: [...NODE, '{build}/{entry}'],
  ...NODE_TRAITS,
};

export const TYPESCRIPT: LanguageEntry = {
  name: 'TypeScript',
  extensions: ['.ts', '.mts', '.cts'],
  build: [
    { command: [...ESBUILD, '--outfile=program.js', '--log-override:empty-import-meta=error'] },
    { command: [...ESBUILD, '--outfile=program.js', '--format=esm', `--banner:js=${REQUIRE_IN_MODULE}`] },
  ],
  run: [...NODE, '{build}/program.js'],
  ...NODE_TRAITS,
};
