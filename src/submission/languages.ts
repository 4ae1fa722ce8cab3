import { existsSync } from 'node:fs';
import { InputError, messageOf } from '../core/errors.ts';
import { readText } from '../platform/files.ts';
import { parseJson } from '../platform/json.ts';
import { configurationFile } from '../platform/paths.ts';
import type { Language, LanguageEntry, StoredLanguage } from './language-schema.ts';
import { BUILT_IN_LANGUAGES } from './language-table.ts';
import { validateLanguages } from './languages.validator.ts';

/** The built-in languages, with the user's file laid over them key by key. */
export async function loadLanguages(file = userFile()): Promise<Language[]> {
  const { $schema: _, ...own } = file ? parseJson(await readText(file), file, validateLanguages) : { $schema: {} };
  const entries: Record<string, StoredLanguage> = own;
  // Those that the user gave extensions come first, so that they win them.
  const first = Object.keys(entries).filter((id) => entries[id].extensions);
  return [...new Set([...first, ...Object.keys(BUILT_IN_LANGUAGES), ...Object.keys(entries)])].map((id) => {
    const builtIn: LanguageEntry | undefined = BUILT_IN_LANGUAGES[id];
    const { name = id, extensions, run, ...rest } = { ...builtIn, ...migrated(entries[id]) };
    if (!extensions || !run) throw new InputError(`${file}, at ${id}: a new language needs "extensions" and "run".`);
    for (const pattern of patternsIn(rest)) {
      try {
        new RegExp(pattern ?? '');
      } catch (error) {
        throw new InputError(`${file}, at ${id}: ${messageOf(error)}. Correct the pattern.`);
      }
    }
    return { ...rest, id, name, extensions, run };
  });
}

function migrated({ layout, ...entry }: StoredLanguage = {}): Partial<LanguageEntry> {
  return layout ? { family: layout, ...entry } : entry;
}

function patternsIn(entry: Partial<LanguageEntry>): (string | undefined)[] {
  const { entryPattern, outOfMemory, prepare, tool, build = [], features = [] } = entry;
  const listed = [...build.map(({ when }) => when), ...features.map(({ pattern }) => pattern)];
  return [entryPattern, outOfMemory, prepare?.when, tool?.locate?.pattern, ...listed];
}

function userFile(): string | undefined {
  const standard = configurationFile('languages.json');
  return process.env.TILEJUDGE_LANGUAGES || (existsSync(standard) ? standard : undefined);
}
