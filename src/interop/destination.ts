import { existsSync, readdirSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { basename, dirname, resolve } from 'node:path';
import { InputError } from '../core/errors.ts';
import { type FileEntry, isFolder, unwritable, writeEntries } from '../platform/files.ts';
import { zipEntries } from '../platform/zip.ts';

const ZIP = /\.zip$/i;

export function packageNameOf(out: string): string {
  return basename(resolve(out)).replace(ZIP, '');
}

export function checkVacant(out: string): void {
  if (out === '')
    throw new InputError((option) => `${option('out')} is empty. Give a new folder, or a name that ends in .zip.`);
  if (!existsSync(out)) return;
  if (ZIP.test(out) || !isFolder(out))
    throw new InputError((option) => `${out} already exists. Remove it, or choose another ${option('out')}.`);
  if (namesIn(out).length > 0)
    throw new InputError((option) => `${out} is not empty. Give ${option('out')} a new or empty folder.`);
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch (error) {
    throw unwritable(folder, error);
  }
}

export async function writePackage(out: string, files: readonly FileEntry[]): Promise<void> {
  checkVacant(out);
  const archive = ZIP.test(out) ? await zipEntries(files) : undefined;
  try {
    await mkdir(dirname(out), { recursive: true });
    await (archive ? writeFile(out, archive, { flag: 'wx' }) : writeEntries(out, files));
  } catch (error) {
    throw unwritable(out, error);
  }
}
