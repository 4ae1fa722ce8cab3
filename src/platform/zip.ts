import { buffer } from 'node:stream/consumers';
import { ZipFile } from 'yazl';
import type { FileEntry } from './files.ts';

const REGULAR_FILE = 0o100000;
/** One date for all, so that the same files make the same archive. */
const MODIFIED = new Date(2000, 0, 1);

export function zipEntries(files: readonly FileEntry[]): Promise<Buffer> {
  const zip = new ZipFile();
  for (const { path, content, executable } of files) {
    const mode = REGULAR_FILE | (executable ? 0o755 : 0o644);
    zip.addBuffer(Buffer.from(content), path, { mode, mtime: MODIFIED, forceDosTimestamp: true });
  }
  zip.end();
  return buffer(zip.outputStream);
}
