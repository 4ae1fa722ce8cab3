// Bundles src/ into dist/bundles/. Start-up is several times faster from a bundle than from node_modules.
import { chmod, rm, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import standaloneCode from 'ajv/dist/standalone/index.js';
import { build } from 'esbuild';

const common = {
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  mainFields: ['module', 'main'],
  external: ['koffi', 'esbuild'],
  logLevel: 'warning',
};

/** Runs TypeScript source from the project, and returns its exports. */
async function evaluate(contents) {
  const { outputFiles } = await build({
    ...common,
    format: 'cjs',
    packages: 'external',
    stdin: { contents, resolveDir: '.' },
    write: false,
  });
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
        `export * from ${JSON.stringify(path)}; export { createAjv } from './src/platform/compile-schema.ts';`,
      );
      const ajv = createAjv();
      for (const [name, { schema }] of Object.entries(validators)) ajv.addSchema(schema, name);
      const names = Object.fromEntries(Object.keys(validators).map((name) => [name, name]));
      return { contents: standaloneCode(ajv, names), loader: 'js' };
    });
  },
};

await rm('dist', { recursive: true, force: true });
await build({
  ...common,
  entryPoints: { cli: 'src/cli/main.ts' },
  outdir: 'dist/bundles',
  format: 'esm',
  splitting: true,
  banner: {
    js: "import { createRequire as __requireFrom } from 'node:module'; const require = __requireFrom(import.meta.url);",
  },
  plugins: [precompiledValidators],
});
await build({ ...common, entryPoints: ['src/sandbox/box/main.ts'], outfile: 'dist/bundles/box.cjs', format: 'cjs' });
await chmod('dist/bundles/cli.js', 0o755);

const schemas = await evaluate(`
  export { problemSchema as problem } from './src/problem/schema.ts';
  export { languagesSchema as languages } from './src/submission/language-schema.ts';
  export { reportSchema as report } from './src/judge/report-schema.ts';
`);
for (const [name, schema] of Object.entries(schemas)) {
  await writeFile(`dist/${name}.schema.json`, `${JSON.stringify(schema, null, 2)}\n`);
}
