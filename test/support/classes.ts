import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { openZip } from '../../src/platform/archive.ts';
import { zipEntries } from '../../src/platform/zip.ts';
import { folder } from './helpers.ts';

/** Answers for the one board of `problemFile()`. */
export const RIGHT = 'console.log("r")';
export const WRONG = 'console.log("l")';

export function zipOf(files: Record<string, string | Buffer>) {
  return zipEntries(Object.entries(files).map(([path, content]) => ({ path, content: Buffer.from(content) })));
}

/** Every third student is wrong, and each takes a while, so that a run can be caught halfway. */
export function slowClass(size: number, seconds = 0.3) {
  const script = (index: number) => `#!/bin/sh\n# ${index}\nsleep ${seconds}; echo ${index % 3 ? 'r' : 'l'}\n`;
  const files = Object.fromEntries(Array.from({ length: size }, (_, index) => [`s${index}`, script(index)]));
  return {
    path: folder(files),
    scores: Object.fromEntries(Object.keys(files).map((name, index) => [name, index % 3 ? '100' : '0'])),
  };
}

export function gradesIn(out: string): Record<string, string>[] {
  return parse(readFileSync(join(out, 'grades.csv')), { bom: true, columns: true });
}

export function scoresIn(out: string) {
  const rows = gradesIn(out);
  if (new Set(rows.map(({ student }) => student)).size !== rows.length) throw new Error('A student has two rows');
  return Object.fromEntries(rows.map(({ student, score }) => [student, score]));
}

export async function unzipped(zip: string | Buffer) {
  const { files, close } = await openZip(zip, 10_000);
  const contents: Record<string, Buffer> = {};
  for (const { path, read } of files) contents[path] = await read();
  close();
  return contents;
}
