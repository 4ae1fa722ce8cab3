import { cp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { JudgeError } from '../core/errors.ts';
import { textEntry, writeEntries } from '../platform/files.ts';
import { cachedFolder } from '../platform/folder-cache.ts';
import { fingerprint } from '../platform/hash.ts';
import { seal } from '../platform/seal.ts';
import { type Project, sourcesMatch } from './project.ts';
import { type Builder, runStep, succeeded } from './step.ts';

/**
 * The folder of the work that a language's builds share, with the part that each needs copied into `folder`. It only
 * saves time, so a build goes on without it if it fails.
 */
export async function prepare(builder: Builder, project: Project, folder: string): Promise<string | undefined> {
  const { prepare: recipe } = builder.language;
  if (!recipe || !sourcesMatch(project, recipe.when)) return undefined;
  const fill = async (draft: string): Promise<void> => {
    const files = Object.entries(recipe.files).map(([path, text]) => textEntry(path, text));
    await writeEntries(draft, files);
    if (!succeeded(await runStep(builder, recipe.command, draft))) throw new JudgeError('the shared work failed');
    await seal(draft, {});
  };
  try {
    const prepared = await cachedFolder('prepared', fingerprint([recipe, builder.toolchain.identity]), fill);
    if (recipe.copy) await cp(join(prepared, recipe.copy), join(folder, recipe.copy), { recursive: true });
    return prepared;
  } catch {
    await removeCopy(builder, folder);
    return undefined;
  }
}

export async function removeCopy({ language }: Builder, folder: string): Promise<void> {
  if (language.prepare?.copy) await rm(join(folder, language.prepare.copy), { recursive: true, force: true });
}
