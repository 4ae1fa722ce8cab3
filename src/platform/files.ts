import { createReadStream, readFileSync, statSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import writeFileAtomic from 'write-file-atomic';
import { InputError, messageOf } from '../core/errors.ts';
import { fingerprint } from './hash.ts';

export const MB = 1024 * 1024;
const MAX_TEXT_MB = 256;

/** A file held in memory. Its path is relative, with forward slashes. */
export interface FileEntry {
  readonly path: string;
  readonly content: Uint8Array;
  readonly executable?: boolean;
}

/** UTF-8, or UTF-16 after a byte order mark. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes);
}

export function hasByteOrderMark(bytes: Uint8Array): boolean {
  return getBOMEncoding(bytes) !== null;
}

/** The system's words for a failed file operation, without its code and call. */
export function causeOf(error: unknown): string {
  return getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1] ?? messageOf(error);
}

export function unreadable(path: string, error: unknown): InputError {
  return new InputError(`Cannot read ${path}: ${causeOf(error)}. Check the path.`);
}

export function unwritable(path: string, error: unknown): InputError {
  return new InputError(`Cannot write ${path}: ${causeOf(error)}. Choose another path.`);
}

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** A text file that the user named. `-` is standard input. */
export async function readText(path: string): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of path === '-' ? process.stdin : createReadStream(path, { highWaterMark: MB })) {
      chunks.push(chunk);
      size += chunk.length;
      if (size > MAX_TEXT_MB * MB) break;
    }
  } catch (error) {
    throw unreadable(path, error);
  }
  if (size > MAX_TEXT_MB * MB) throw new InputError(`${path} is larger than ${MAX_TEXT_MB} MB. Split it.`);
  return decodeText(Buffer.concat(chunks));
}

/** Readers see the old content or the new, never a part. */
export async function writeWhole(path: string, content: string | Buffer, durable = true): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await writeFileAtomic(path, content, { fsync: durable });
}

/** `writeWhole`, for a path that the user chose. */
export async function writeOutput(path: string, content: string | Buffer): Promise<void> {
  try {
    // A device or pipe, such as /dev/stdout, must be written to and not replaced.
    const isSpecial = statSync(path, { throwIfNoEntry: false })?.isFile() === false;
    await (isSpecial ? writeFile(path, content) : writeWhole(path, content));
  } catch (error) {
    throw unwritable(path, error);
  }
}

export async function writeEntries(folder: string, files: readonly FileEntry[]): Promise<void> {
  for (const { path, content, executable } of files) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), content, { mode: executable ? 0o777 : 0o666 });
  }
}

/** The same order in every locale, since a fingerprint depends on it. */
export function byPath(a: { readonly path: string }, b: { readonly path: string }): number {
  return a.path < b.path ? -1 : 1;
}

export function filesFingerprint(files: readonly FileEntry[]): string {
  return fingerprint(files.map(({ path, content }) => [path, fingerprint(content)]));
}

export function textEntry(path: string, text: string): FileEntry {
  return { path, content: Buffer.from(text) };
}

/** JSON that we wrote ourselves, or undefined if it is missing or torn. */
export function readOwnJson<T>(path: string): T | undefined {
  try {
    return JSON.parse(readFileSync(path, 'utf8'));
  } catch {
    return undefined;
  }
}
