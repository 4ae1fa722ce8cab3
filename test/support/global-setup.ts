import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';

/** Even tests that import src/ start the box and the solver's threads from dist/, so no run may find an old one. */
async function build() {
  await execa(process.execPath, ['build.mjs'], { cwd: join(import.meta.dirname, '../..'), stdio: 'inherit' });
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
  return () => rmSync(root, { recursive: true, force: true });
}
