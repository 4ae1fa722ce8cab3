#!/usr/bin/env node
// The executable. It loads the bundles with the bytecode that the build saved beside them, which saves a third of the
// start-up time. V8 ignores bytecode from another version of itself.
import { readFileSync } from 'node:fs';
import Module from 'node:module';
import { join } from 'node:path';
import { Script } from 'node:vm';

const loaded = new Map<string, unknown>();

function load(name: string): unknown {
  if (!name.startsWith('./')) return require(name);
  if (loaded.has(name)) return loaded.get(name);
  const chunk = { exports: {} };
  const filename = join(__dirname, name);
  const script = new Script(Module.wrap(readFileSync(filename, 'utf8')), {
    filename,
    cachedData: readFileSync(`${filename}.v8`),
  });
  script.runInThisContext()(chunk.exports, load, chunk, filename, __dirname);
  // The exports are getters, which are slow in a hot loop. No chunk changes them once it has loaded.
  loaded.set(name, { ...chunk.exports });
  return loaded.get(name);
}

load('./main.cjs');
