import { isUtf8 } from 'node:buffer';
import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { crc32, gunzip } from 'node:zlib';
import yauzl, { type Entry, type Options, type ZipFile } from 'yauzl';

const FILE_TYPE_MASK = 0o170000;
const SYMBOLIC_LINK = 0o120000;

/** A file in an archive or a folder, not yet read. Its path is as stored, and may lead anywhere. */
export interface ListedFile {
  readonly path: string;
  readonly size: number;
  readonly isLink: boolean;
  /** Gives exactly `size` bytes, or throws. */
  read(): Promise<Buffer>;
}

export interface Archive {
  readonly files: readonly ListedFile[];
  /** The paths of the folders that a zip names, each with a final slash. */
  readonly folders?: readonly string[];
  /** What had to be unpacked just to list it. */
  readonly inflatedBytes?: number;
  close(): void;
}

export function isArchive(path: string): boolean {
  return /\.(zip|tar|tgz|tar\.gz)$/i.test(path);
}

/** Names are decoded here, since the library would refuse a whole class for one student's bad path. */
function nameOf(entry: Entry): string {
  const { generalPurposeBitFlag, fileNameRaw, extraFields } = entry;
  // macOS writes UTF-8 and does not say so.
  const name = isUtf8(fileNameRaw)
    ? fileNameRaw.toString()
    : yauzl.getFileNameLowLevel(generalPurposeBitFlag, fileNameRaw, extraFields, false);
  return name.replaceAll('\\', '/');
}

/** Lists a zip file, by its path or its bytes, without unpacking anything. */
export async function openZip(source: string | Buffer, maxEntries: number): Promise<Archive> {
  const options = { decodeStrings: false, autoClose: false };
  const zip = await (typeof source === 'string'
    ? promisify<string, Options, ZipFile>(yauzl.open)(source, options)
    : promisify<Buffer, Options, ZipFile>(yauzl.fromBuffer)(source, options));
  const files: ListedFile[] = [];
  const folders: string[] = [];
  const read = async (entry: Entry): Promise<Buffer> => {
    if (entry.isEncrypted()) throw new Error('it needs a password');
    const bytes = await buffer(
      await promisify(
        zip.openReadStream.bind(zip) as (
          entry: Entry,
          done: (error: Error | null, stream: NodeJS.ReadableStream) => void,
        ) => void,
      )(entry),
    );
    if (crc32(bytes) !== entry.crc32) throw new Error('its checksum is wrong');
    return bytes;
  };
  await new Promise((resolve, reject) => {
    zip.on('end', resolve).on('error', reject);
    zip.on('entry', (entry: Entry) => {
      const path = nameOf(entry);
      const isLink = ((entry.externalFileAttributes >>> 16) & FILE_TYPE_MASK) === SYMBOLIC_LINK;
      if (path.endsWith('/')) folders.push(path);
      else files.push({ path, size: entry.uncompressedSize, isLink, read: () => read(entry) });
    });
    if (zip.entryCount > maxEntries) reject(new Error(`it has over ${maxEntries} entries`));
  }).catch((error: unknown) => {
    zip.close();
    throw error;
  });
  return { files, folders, close: () => zip.close() };
}

/** Reads a tar file, gzipped or not, in memory. */
export async function openTar(bytes: Buffer, maxEntries: number, maxBytes: number): Promise<Archive> {
  const { entries } = await import('tar');
  const isGzip = (data: Buffer): boolean => data[0] === 0x1f && data[1] === 0x8b;
  const plain = isGzip(bytes) ? await promisify(gunzip)(bytes, { maxOutputLength: maxBytes }) : bytes;
  if (plain.toString('latin1', 257, 262) !== 'ustar' || isGzip(plain)) throw new Error('it is not a tar file');
  const files: ListedFile[] = [];
  // The reader would unpack a layer of another kind, such as zstd, past our limit.
  for await (const entry of entries(plain, { strict: true, maxDecompressionRatio: 1 })) {
    if (entry.type === 'Directory') continue;
    const content = Buffer.from(await entry.arrayBuffer());
    files.push({ path: entry.path, size: entry.size, isLink: /Link$/.test(entry.type), read: async () => content });
    if (files.length > maxEntries) throw new Error(`it has over ${maxEntries} entries`);
  }
  return { files, inflatedBytes: plain.length, close: () => undefined };
}
