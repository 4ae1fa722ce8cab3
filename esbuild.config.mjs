// Bundles src/ into dist/. Start-up is several times faster from a bundle than from node_modules.
import { readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import standaloneCode from 'ajv/dist/standalone/index.js';
import { build } from 'esbuild';
import { execa } from 'execa';

const { dependencies } = JSON.parse(await readFile('package.json', 'utf8'));

const forNode = {
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  mainFields: ['module', 'main'],
  // These are installed with the package. Every other library is a devDependency, and is bundled.
  external: Object.keys(dependencies),
  format: 'cjs',
  outdir: 'dist/bundles',
  outExtension: { '.js': '.cjs' },
  metafile: true,
  logLevel: 'warning',
};

/** Runs TypeScript source from the project, and returns its exports. */
async function evaluate(contents) {
  const stdin = { contents, resolveDir: '.' };
  const { outputFiles } = await build({ ...forNode, packages: 'external', stdin, write: false });
  const module = { exports: {} };
  new Function('module', 'require', outputFiles[0].text)(module, createRequire(import.meta.url));
  return module.exports;
}

/** Replaces each `*.validator.ts` with ajv's compiled code, so that no schema is compiled at start-up. */
const precompiledValidators = {
  name: 'precompiled-validators',
  setup(bundler) {
    bundler.onLoad({ filter: /\.validator\.ts$/ }, async ({ path }) => {
      const { createAjv, ...validators } = await evaluate(
        `export * from ${JSON.stringify(path)}; export { createAjv } from './src/core/compile-schema.ts';`,
      );
      const ajv = createAjv();
      for (const [name, { schema }] of Object.entries(validators)) ajv.addSchema(schema, name);
      const names = Object.fromEntries(Object.keys(validators).map((name) => [name, name]));
      return { contents: standaloneCode(ajv, names), loader: 'js' };
    });
  },
};

async function writeSchemas() {
  const schemas = await evaluate(`
    export { problemSchema as problem } from './src/problem/schema.ts';
    export { languagesSchema as languages } from './src/submission/language-schema.ts';
    export { reportSchema as report } from './src/results/report-schema.ts';
  `);
  for (const [name, schema] of Object.entries(schemas)) {
    await writeFile(`dist/${name}.schema.json`, `${JSON.stringify(schema, null, 2)}\n`);
  }
}

/** The licences of the bundled libraries ask to go wherever their code does. */
async function writeLicences(builds) {
  const inputs = builds.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  const folders = new Set(inputs.flatMap((path) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  const sections = [...folders].sort().map(async (folder) => {
    const { name, version, license } = JSON.parse(await readFile(join(folder, 'package.json'), 'utf8'));
    const files = (await readdir(folder)).filter((file) => /^(licen[cs]e|notice)/i.test(file));
    const texts = await Promise.all(files.map((file) => readFile(join(folder, file), 'utf8')));
    return [`== ${name} ${version} (${license})`, ...texts].join('\n\n');
  });
  await writeFile('dist/bundles/LICENSES.txt', (await Promise.all(sections)).join('\n\n'));
}

await rm('dist', { recursive: true, force: true });
const builds = await Promise.all([
  // The command line and the library share their chunks, and load each only when it is needed.
  build({
    ...forNode,
    entryPoints: { cli: 'src/cli/main.ts', index: 'src/index.ts' },
    format: 'esm',
    outExtension: { '.js': '.mjs' },
    splitting: true,
    minifyWhitespace: true,
    // Bundled CommonJS libraries load Node's own modules with it.
    banner: {
      js: "import { createRequire as __requireFrom } from 'node:module'; const require = __requireFrom(import.meta.url);",
    },
    plugins: [precompiledValidators],
  }),
  // Each of these runs by itself, in a process or a thread of its own.
  build({
    ...forNode,
    entryPoints: {
      box: 'src/sandbox/box/main.ts',
      'plain-box': 'src/sandbox/plain/main.ts',
      'solver-worker': 'src/solver/worker.ts',
      'kattis-validator': 'src/interop/validator/main.ts',
    },
  }),
]);
await Promise.all([
  // The scripts and styles that src/report/html/page.ts puts inside each page.
  build({
    entryPoints: ['feedback', 'class'].flatMap((kind) => [
      { in: `src/report/html/browser/${kind}.ts`, out: `${kind}-page` },
      { in: `src/report/html/browser/${kind}.css`, out: `${kind}-style` },
    ]),
    outdir: forNode.outdir,
    bundle: true,
    minify: true,
    target: 'es2022',
    logLevel: 'warning',
  }),
  // The library's types.
  execa('tsc', ['--noCheck'], { preferLocal: true, stdio: 'inherit' }),
  writeSchemas(),
  writeLicences(builds),
]);
