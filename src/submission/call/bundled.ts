import { readFileSync } from 'node:fs';
import { type FileEntry, textEntry } from '../../platform/files.ts';
import { bundlePath } from '../../platform/paths.ts';

let texts: Readonly<Record<string, string>> | undefined;

/** The build gathers the files of `submission/drivers/` into one, by their paths there. */
function bundledTexts(): Readonly<Record<string, string>> {
  texts ??= JSON.parse(readFileSync(bundlePath('drivers.json'), 'utf8')) as Record<string, string>;
  return texts;
}

/** `settings` is source code, and takes the place that the driver keeps for it. */
export function driverText(name: string, settings = ''): string {
  return bundledTexts()[name].replace('__SETTINGS__', () => settings);
}

/** Our stand-ins for a course's library. */
export function libraryFiles(library: string): FileEntry[] {
  return Object.entries(bundledTexts()).flatMap(([path, text]) =>
    path.startsWith(`${library}/`) ? textEntry(path, text) : [],
  );
}
