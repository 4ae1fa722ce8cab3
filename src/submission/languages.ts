import { existsSync } from 'node:fs';
import { join } from 'node:path';
import envPaths from 'env-paths';
import { InputError, messageOf } from '../errors.ts';
import { readText } from '../platform/files.ts';
import { parseJson } from '../platform/json.ts';
import type { Language, LanguageEntry } from './language-schema.ts';
import { BUILT_IN_LANGUAGES } from './language-table.ts';
import { validateLanguages } from './languages.validator.ts';

/** The built-in languages, with the user's file laid over them key by key. */
export async function loadLanguages(file = userFile()): Promise<Language[]> {
  const { $schema: _, ...own } = file ? parseJson(await readText(file), file, validateLanguages) : { $schema: {} };
  const entries: Record<string, Partial<LanguageEntry>> = own;
  // The user's come first, so that they win an extension.
  return [...new Set([...Object.keys(entries), ...Object.keys(BUILT_IN_LANGUAGES)])].map((id) => {
    const builtIn: LanguageEntry | undefined = BUILT_IN_LANGUAGES[id];
    const { name = id, extensions, run, ...rest } = { ...builtIn, ...entries[id] };
    if (!extensions || !run) throw new InputError(`${file}, at ${id}: a new language needs "extensions" and "run".`);
    for (const pattern of [rest.entryPattern, rest.outOfMemory, rest.prepare?.when, rest.tool?.locate?.pattern]) {
      try {
        new RegExp(pattern ?? '');
      } catch (error) {
        throw new InputError(`${file}, at ${id}: ${messageOf(error)}. Correct the pattern.`);
      }
    }
    return { ...rest, id, name, extensions, run };
  });
}

function userFile(): string | undefined {
  const standard = join(envPaths('tilejudge', { suffix: '' }).config, 'languages.json');
  return process.env.TILEJUDGE_LANGUAGES || (existsSync(standard) ? standard : undefined);
}
