// Sources as editors save them. A compiler gets the student's own bytes wherever it can read them.

import { isUtf8 } from 'node:buffer';
import { parse } from 'node:path/posix';
import { decodeText, type FileEntry, hasByteOrderMark, textEntry } from '../../platform/files.ts';
import { isHeader, languageOf } from '../entry/source.ts';
import type { Language } from '../language-schema.ts';
import { edited } from './edits.ts';
import { asScript } from './notebook.ts';

const PYTHON_CODING = /^((?:.*\r?\n)?[ \t]*#.{0,200}?coding[:=][ \t]*)([\w.-]+)/;
/** The last two mean the code page of a Windows machine. */
const NO_LEGACY_CODING = /^(utf.*|ascii|mbcs|ansi)$/i;

/** Gives sources the extensions that they lack, and makes a script of each notebook. */
export function withExtensions(files: readonly FileEntry[], languages: readonly Language[]): FileEntry[] {
  const taken = new Set(files.map(({ path }) => path));
  const present = [...new Set(files.flatMap(({ path }) => languageOf(path, languages) ?? []))];
  return files.map((file) => {
    if (languageOf(file.path, languages)) return file;
    // A script of the notebook's name was exported from it, or is the work itself.
    const script = asScript(file);
    if (script !== file) return taken.has(script.path) ? file : script;
    // Notepad adds .txt to solver.py, and hides it.
    const path = file.path.replace(/\.txt$/i, '') + scriptExtension(file, present);
    const isSource = languageOf(path, languages) || isHeader(path);
    return isSource && !taken.has(path) ? { ...file, path } : file;
  });
}

/** A script with no extension is an executable, unless there are sources in its language that it may import. */
function scriptExtension({ path, content }: FileEntry, present: readonly Language[]): string {
  const words = /^#!.*/.exec(decodeText(content.subarray(0, 256)))?.[0].split(/[\s/]/) ?? [];
  const runsIt = ({ tool, family }: Language): boolean =>
    (tool?.names ?? [family]).some((name) => name && words.includes(name));
  return (parse(path).ext === '' && present.find(runsIt)?.extensions[0]) || '';
}

/** `language` is undefined for a header. The file gets an extension that its language knows. */
export function tidied(file: FileEntry, language: Language | undefined): FileEntry {
  const { dir, name, ext } = parse(file.path);
  const isKnown = !language || language.extensions.includes(ext);
  const path = isKnown ? file.path : `${dir && `${dir}/`}${name}${language.extensions[0]}`;
  return { ...readable(file, language ? language.family : 'c'), path };
}

function readable(file: FileEntry, family: Language['family']): FileEntry {
  const inUtf8 = (text: string): FileEntry =>
    textEntry(file.path, family === 'python' ? text.replace(PYTHON_CODING, '$1utf-8') : text);
  if (hasByteOrderMark(file.content)) return inUtf8(decodeText(file.content));
  if (isUtf8(file.content)) return file;
  // The second half of a GBK character can be a backslash, which would join the next line to a comment.
  if (family === 'c') return edited(file, (bytes) => bytes.replace(/(?<=[\x81-\xfe])\\(?=\r?\n)/g, '?'));
  const latin1 = Buffer.from(file.content).toString('latin1');
  const coding = family === 'python' ? (PYTHON_CODING.exec(latin1)?.[2] ?? 'utf-8') : undefined;
  // These compilers would refuse the file. Read as Latin-1, comments stay comments and different strings stay different.
  const needsUtf8 = family === 'go' || family === 'rust' || NO_LEGACY_CODING.test(coding ?? '');
  return needsUtf8 ? inUtf8(latin1) : file;
}
