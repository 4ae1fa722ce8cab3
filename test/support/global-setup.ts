import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Every run starts from an empty cache, and leaves nothing behind. */
export default function setup() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'tilejudge-test-')));
  process.env.TEST_ROOT = root;
  process.env.TILEJUDGE_CACHE = join(root, 'cache');
  process.env.XDG_CONFIG_HOME = join(root, 'config');
  delete process.env.TILEJUDGE_LANGUAGES;
  return () => rmSync(root, { recursive: true, force: true });
}
