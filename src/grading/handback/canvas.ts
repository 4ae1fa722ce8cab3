// Canvas shows a returned file under the name of the student's upload, so the feedback must be a file of that kind.

import { decodeText, type FileEntry, textEntry } from '../../platform/files.ts';
import { zipEntries } from '../../platform/zip.ts';
import { renderFeedbackPage } from '../../report/html/feedback-page.ts';
import { renderPlainFeedback } from '../../report/plain-feedback.ts';
import type { StudentResult } from '../../results/for-student.ts';
import { isNotebookFile } from '../../submission/adapt/notebook.ts';
import { languageOf } from '../../submission/entry/source.ts';
import type { Family, Language } from '../../submission/language-schema.ts';
import type { StoredHandin } from '../folder/record-schema.ts';

const SHEBANG = /^(?:#!\/.*\r?\n)?/;

function commented(source: string, feedback: string, family: Family): string {
  const start = family === 'python' ? '#' : '//';
  const end = source.includes('\r\n') ? '\r\n' : '\n';
  // Java reads \u even in a comment, and in C a backslash at the end of a line carries the comment on.
  const lines = feedback.replace(/\\(?=u)/g, '\\ ').split('\n');
  const comment = [...lines, ''].map((line) => `${start} ${line}`.trimEnd() + end).join('');
  return source.replace(SHEBANG, (shebang) => shebang + comment + end);
}

function withFirstCell(notebook: string, feedback: string): string {
  const parsed: { cells: object[] } = JSON.parse(notebook);
  const cell = { cell_type: 'raw', metadata: {}, source: feedback };
  return JSON.stringify({ ...parsed, cells: [cell, ...parsed.cells] }, null, 1);
}

/** The first of their uploads that can carry it. */
export async function canvasFeedback(
  attachments: NonNullable<StoredHandin['attachments']>,
  kept: readonly FileEntry[],
  feedback: StudentResult,
  languages: readonly Language[],
): Promise<FileEntry | undefined> {
  const text = renderPlainFeedback(feedback);
  // Canvas ignores a file whose name ends like `_link…`, and a backslash is no part of a name in a zip.
  for (const { name, path } of attachments.filter(({ name }) => !/_link[^_]*$|\\|^\w:/.test(name))) {
    const file = kept.find((one) => one.path === path);
    const family = languageOf(path, languages)?.family;
    if (file && isNotebookFile(file)) return textEntry(name, withFirstCell(decodeText(file.content), text));
    if (file && family) return textEntry(name, commented(decodeText(file.content), text, family));
    if (/\.zip$/i.test(path))
      return { path: name, content: await zipEntries([textEntry('feedback.html', renderFeedbackPage([feedback]))]) };
  }
  return undefined;
}
