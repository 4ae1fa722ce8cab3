import { decodeText, type FileEntry, textEntry } from '../../platform/files.ts';

/** The Python driver knows this line too. */
const CELL_MARK = '# %% cell\n';
/** Lines for the notebook itself, such as `%matplotlib inline` and `!pip install`. */
const MAGIC = /^([ \t]*)(?=[%!][%A-Za-z])/gm;
/** A cell with any other such heading is not Python. */
const PYTHON_CELL = /^(?!\s*%%)|^\s*%%(time|timeit|capture|writefile)\b/;

interface Notebook {
  readonly cells: readonly { readonly cell_type: string; readonly source: string | readonly string[] }[];
  readonly metadata?: { readonly kernelspec?: { readonly language?: string } };
}

export function isNotebook(text: string): boolean {
  return text.startsWith(CELL_MARK);
}

function codeOf({ cells, metadata }: Notebook): string | undefined {
  if (!/^python/i.test(metadata?.kernelspec?.language ?? 'python')) return undefined;
  return cells
    .filter((cell) => cell.cell_type === 'code')
    .map(({ source }) => [source].flat().join(''))
    .filter((code) => PYTHON_CELL.test(code))
    .map((code) => `${CELL_MARK}${code.replace(MAGIC, '$1pass  # ')}\n`)
    .join('');
}

/** A Python notebook as a script of its code cells. Any other file stays as it is. */
export function asScript(file: FileEntry): FileEntry {
  if (!/\.ipynb$/i.test(file.path)) return file;
  try {
    const code = codeOf(JSON.parse(decodeText(file.content)));
    return code ? textEntry(file.path.replace(/\.ipynb$/i, '.py'), code) : file;
  } catch {
    return file;
  }
}

export function isNotebookFile(file: FileEntry): boolean {
  return asScript(file) !== file;
}
