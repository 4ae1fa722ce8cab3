import { InputError } from '../../core/errors.ts';
import type { FileEntry } from '../../platform/files.ts';
import type { Problem } from '../../problem/problem.ts';
import { allSupportFiles } from '../../problem/support.ts';
import { readSubmission } from '../../submission/intake.ts';
import type { Language } from '../../submission/language-schema.ts';
import type { GradingFolder } from '../folder/grading-folder.ts';
import { keepFiles, readKept } from '../folder/kept-files.ts';
import type { Transaction } from '../folder/transaction.ts';
import { codeAmong, type SourceFile } from './code.ts';

const STARTER_FOLDER = 'starter';

interface StarterChoice {
  /** A new one to keep. */
  readonly path: string | undefined;
  readonly isForgotten: boolean;
}

async function starterFiles(
  folder: GradingFolder,
  transaction: Transaction,
  { path, isForgotten }: StarterChoice,
  languages: readonly Language[],
): Promise<readonly FileEntry[]> {
  if (path !== undefined) {
    const { files } = await readSubmission(path);
    if (codeAmong(files, languages).length === 0)
      throw new InputError(
        (option) => `${path} holds no source code. Give ${option('starter')} the code that students started from.`,
      );
    await keepFiles(transaction, STARTER_FOLDER, files);
    return files;
  }
  if (isForgotten) transaction.remove(STARTER_FOLDER);
  if (isForgotten || !folder.has(STARTER_FOLDER)) return [];
  const kept = await readKept(folder.pathOf(STARTER_FOLDER));
  if (!kept)
    folder.repairs.add('The copy of the starter code is damaged, so it counts as similar work. Give it again.');
  return kept ?? [];
}

/** The code that every student was given: the starter that the folder keeps, and the problem's support files. */
export async function givenCode(
  { folder, transaction, problem }: { folder: GradingFolder; transaction: Transaction; problem: Problem },
  choice: StarterChoice,
  languages: readonly Language[],
): Promise<SourceFile[]> {
  const starter = await starterFiles(folder, transaction, choice, languages);
  return [starter, allSupportFiles(problem)].flatMap((files) => codeAmong(files, languages));
}
