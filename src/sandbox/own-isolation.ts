import { existsSync } from 'node:fs';
import type { SandboxOptions } from '../core/options.ts';
import { readText } from '../platform/files.ts';
import { parseJson, validated } from '../platform/json.ts';
import { configurationFile } from '../platform/paths.ts';
import { validateConfig } from './config.validator.ts';

async function chosenIsolation(): Promise<SandboxOptions['isolation']> {
  const isolation = process.env.TILEJUDGE_ISOLATION?.trim().toLowerCase();
  if (isolation) return validated({ isolation }, 'TILEJUDGE_ISOLATION', validateConfig).isolation;
  const file = configurationFile('config.json');
  return existsSync(file) ? parseJson(await readText(file), file, validateConfig).isolation : undefined;
}

/**
 * Fills in the level that the user chose once, for their own code. Grading never asks for it, so that a choice made for
 * practice cannot let a class run unconfined.
 */
export async function withOwnIsolation<Options extends SandboxOptions>(options: Options): Promise<Options> {
  return { ...options, isolation: options.isolation ?? (await chosenIsolation()) };
}
