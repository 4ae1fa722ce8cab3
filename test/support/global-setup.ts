import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { execa } from 'execa';

/** Even tests that import src/ start the box and the solver's threads from dist/, so no run may find an old one. */
async function build() {
  await execa(process.execPath, ['build.mjs'], { cwd: join(import.meta.dirname, '../..'), stdio: 'inherit' });
}

/** The suite starts Node and Python thousands of times. Extra certificates, and a version manager's shim, slow each start. */
async function quickenStarts() {
  const { NODE_EXTRA_CA_CERTS: certificates, PATH } = process.env;
  if (certificates) process.env.npm_config_cafile ??= certificates;
  delete process.env.NODE_EXTRA_CA_CERTS;
  const { stdout } = await execa('pyenv', ['which', 'python3'], { reject: false });
  if (stdout) process.env.PATH = dirname(stdout) + delimiter + PATH;
}

/** Every run starts from a new build and an empty cache, and leaves nothing behind. */
export default async function setup(project) {
  await build();
  project.onTestsRerun(build);
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'tilejudge-test-')));
  process.env.TEST_ROOT = root;
  process.env.TILEJUDGE_CACHE = join(root, 'cache');
  process.env.XDG_CONFIG_HOME = join(root, 'config');
  delete process.env.TILEJUDGE_LANGUAGES;
  await quickenStarts();
  return () => rmSync(root, { recursive: true, force: true });
}
