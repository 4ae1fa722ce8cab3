import type { ListedFile } from '../../platform/archive.ts';
import { decodeText, MB } from '../../platform/files.ts';
import type { Sender } from '../sender.ts';

/** One file of a download: whose it is, and what they called it. */
export interface SentFile {
  readonly sender: Sender;
  /** Its path in the download. */
  readonly source: string;
  /** Undefined for a receipt or an empty folder, which shows only that something was sent. */
  readonly file: ListedFile | undefined;
  readonly late?: boolean;
  /** The highest counts, and files of one attempt belong together. NaN is an attempt whose place is unknown. */
  readonly attempt?: number;
  /** The attempt is a time, and so can be compared with one from another download. */
  readonly isTimed?: boolean;
  /** As the download writes it. */
  readonly submittedAt?: string;
  /** It replaces an earlier file of the same name. */
  readonly isSentAgain?: boolean;
}

/** What is known of the class before its download is read. */
export interface Acquaintance {
  /** Whether a file's name, without its extension, is that of a known student. */
  isStudent(name: string): boolean;
  isCanvasUser(id: string): boolean;
  isSection(name: string): boolean;
}

/** How one course system names the files of its downloads. */
export interface CourseSystem {
  /** Whether this one path could be the system's. */
  isNamed(path: string): boolean;
  /** The files that it can account for. */
  read(files: readonly ListedFile[], known: Acquaintance): SentFile[] | Promise<SentFile[]>;
  /** How many of them the system could really have written together. The default is all. */
  countPlausible?(files: readonly ListedFile[], known: Acquaintance): number;
}

/** `path` is what the student called it. A listed path that ends in a slash is a folder. */
export function sentAs(file: ListedFile, path: string | undefined): Pick<SentFile, 'source' | 'file'> {
  return { source: file.path, file: path && !path.endsWith('/') ? { ...file, path } : undefined };
}

/** The text of a small file, or nothing. */
export async function peek(file: ListedFile): Promise<string> {
  return file.size > MB || file.isLink ? '' : file.read().then(decodeText, () => '');
}
