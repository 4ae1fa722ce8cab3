// Bundles src/ into dist/. Start-up is several times faster from a bundle than from node_modules.
import { readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { isAbsolute, join, relative } from 'node:path';
import standaloneCode from 'ajv/dist/standalone/index.js';
import esbuild from 'esbuild';
import { execa } from 'execa';
import { build } from 'rolldown';

const BUNDLES = 'dist/bundles';
const { dependencies } = JSON.parse(await readFile('package.json', 'utf8'));

/** Runs one of the project's modules, and returns its exports. */
async function evaluate(input) {
  const external = (id) => !id.startsWith('.') && !isAbsolute(id);
  const { output } = await build({
    input: `./${input}`,
    platform: 'node',
    external,
    output: { format: 'cjs' },
    write: false,
  });
  const exports = {};
  new Function('exports', 'require', output[0].code)(exports, createRequire(import.meta.url));
  return exports;
}

/** Replaces each `*.validator.ts` with ajv's compiled code, so that no schema is compiled at start-up. */
const precompiledValidators = {
  name: 'precompiled-validators',
  async load(path) {
    if (!path.endsWith('.validator.ts')) return null;
    const ajv = (await evaluate('src/core/compile-schema.ts')).createAjv();
    const validators = Object.entries(await evaluate(relative('.', path)));
    for (const [name, { schema }] of validators) ajv.addSchema(schema, name);
    return standaloneCode(ajv, Object.fromEntries(validators.map(([name]) => [name, name])));
  },
};

/** To lay out help, yargs loads Unicode tables that take longer than Node's own start. Our help is plain ASCII. */
const asciiHelp = {
  name: 'ascii-help',
  resolveId: (id, importer) =>
    id === 'string-width' && /node_modules[/\\](yargs|cliui)[/\\]/.test(importer) ? '\0ascii-width' : null,
  load: (id) => (id === '\0ascii-width' ? 'export default (text) => text.length;' : null),
};

/** Node loads CommonJS sooner than ES modules. What is imported on demand becomes a chunk that loads on demand. */
function bundle(input) {
  return build({
    input,
    platform: 'node',
    // These are installed with the package. Every other library is a devDependency, and is bundled.
    external: Object.keys(dependencies),
    resolve: { mainFields: ['module', 'main'] },
    // yargs uses this only for configuration files that extend others.
    transform: { target: 'node26', define: { 'import.meta.resolve': 'undefined' } },
    plugins: [precompiledValidators, asciiHelp],
    output: {
      dir: BUNDLES,
      format: 'cjs',
      strict: true,
      dynamicImportInCjs: false,
      entryFileNames: '[name].cjs',
      chunkFileNames: '[name]-[hash].cjs',
      comments: false,
    },
  });
}

/** The scripts and styles that src/report/html/page.ts puts inside each page. Rolldown does not bundle CSS. */
function bundlePages() {
  const entryPoints = ['feedback', 'class'].flatMap((kind) => [
    { in: `src/report/html/browser/${kind}.ts`, out: `${kind}-page` },
    { in: `src/report/html/browser/${kind}.css`, out: `${kind}-style` },
  ]);
  return esbuild.build({ entryPoints, outdir: BUNDLES, bundle: true, minify: true, target: 'es2022' });
}

async function writeSchemas() {
  const schemas = {
    problem: (await evaluate('src/problem/schema.ts')).problemSchema,
    languages: (await evaluate('src/submission/language-schema.ts')).languagesSchema,
    report: (await evaluate('src/results/report-schema.ts')).reportSchema,
  };
  for (const [name, schema] of Object.entries(schemas)) {
    await writeFile(`dist/${name}.schema.json`, `${JSON.stringify(schema, null, 2)}\n`);
  }
}

/** Sources in other languages, which are built with a submission. One file is all that an autograder has to carry. */
async function writeDrivers() {
  const folder = 'src/submission/drivers';
  const paths = (await readdir(folder, { recursive: true })).filter((path) => /\.(py|java|hpp)$/.test(path)).sort();
  const texts = paths.map(async (path) => [path.replaceAll('\\', '/'), await readFile(join(folder, path), 'utf8')]);
  await writeFile(join(BUNDLES, 'drivers.json'), JSON.stringify(Object.fromEntries(await Promise.all(texts))));
}

/** The licences of the bundled libraries ask to go wherever their code does. */
async function writeLicences(builds) {
  const inputs = builds.flatMap(({ output }) => output.flatMap(({ moduleIds }) => moduleIds ?? []));
  const folders = new Set(inputs.flatMap((path) => /.*node_modules[/\\](@[^/\\]+[/\\])?[^/\\]+/.exec(path)?.[0] ?? []));
  const sections = [...folders].sort().map(async (folder) => {
    const { name, version, license } = JSON.parse(await readFile(join(folder, 'package.json'), 'utf8'));
    const files = (await readdir(folder)).filter((file) => /^(licen[cs]e|notice)/i.test(file));
    const texts = await Promise.all(files.map((file) => readFile(join(folder, file), 'utf8')));
    return [`== ${name} ${version} (${license})`, ...texts].join('\n\n');
  });
  await writeFile(join(BUNDLES, 'LICENSES.txt'), (await Promise.all(sections)).join('\n\n'));
}

await rm('dist', { recursive: true, force: true });
const builds = await Promise.all([
  bundle({ cli: 'src/cli/main.ts', index: 'src/index.ts' }),
  // Each of these runs by itself, in a process or a thread of its own, and so shares no chunk.
  bundle({ box: 'src/sandbox/box/main.ts' }),
  bundle({ 'plain-box': 'src/sandbox/plain/main.ts' }),
  bundle({ 'solver-worker': 'src/solver/worker.ts' }),
  bundle({ 'node-driver': 'src/submission/drivers/node.ts' }),
  bundle({ 'kattis-validator': 'src/interop/validator/main.ts' }),
]);
const writeTypes = () => execa('tsc', ['--noCheck'], { preferLocal: true, stdio: 'inherit' });
await Promise.all([bundlePages(), writeTypes(), writeSchemas(), writeDrivers(), writeLicences(builds)]);
