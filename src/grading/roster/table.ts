// Reads a roster's file into rows of cells, of which the first is its heading.

import { readFile, stat } from 'node:fs/promises';
import { parse } from 'csv-parse/sync';
import { InputError, messageOf } from '../../core/errors.ts';
import { quoted } from '../../core/wording.ts';
import { openZip } from '../../platform/archive.ts';
import { MB, unreadable } from '../../platform/files.ts';
import { isMoodleWorksheet } from './gradebooks.ts';
import { headingCount } from './headings.ts';

export type Table = string[][];

const MAX_MB = 32;
const MAX_SHEET_PARTS = 1000;
const MAX_TITLE_ROWS = 10;
const DELIMITERS = [',', ';', '\t', '|'];

export async function readRosterTable(path: string, encoding: string | undefined): Promise<Table> {
  const bytes = await stat(path)
    .then(({ size }) => (size > MAX_MB * MB ? undefined : readFile(path)))
    .catch((error: unknown) => {
      throw unreadable(path, error);
    });
  if (!bytes) throw new InputError(`${path} is larger than ${MAX_MB} MB. Give a list of the class alone.`);
  if (/\.(xls|ods|numbers)$/i.test(path))
    throw new InputError(`${path} cannot be read. Save it as .xlsx, or as "CSV UTF-8".`);
  if (/\.xlsx$/i.test(path)) return headed(await readSheets(bytes, path), path);
  return parseTable(await decode(bytes, path, encoding), path);
}

async function decode(bytes: Buffer, source: string, encoding = 'utf-8'): Promise<string> {
  const { legacyHookDecode, normalizeEncoding } = await import('@exodus/bytes/encoding.js');
  const label = normalizeEncoding(encoding);
  if (!label) {
    throw new InputError(
      (option) =>
        `${option('encoding')} cannot be ${quoted(encoding)}. Give one such as windows-1252, gbk or shift_jis.`,
    );
  }
  const text = legacyHookDecode(bytes, label);
  const fault = text.search(/[\0\ufffd]/);
  if (fault < 0) return text;
  throw new InputError(
    (option) =>
      `${source}, line ${text.slice(0, fault).split('\n').length}: this is not ${label.toUpperCase()}, and its code page cannot be told ` +
      `from its bytes. Name it, as in ${option('encoding', 'windows-1252')}, or save the file as "CSV UTF-8".`,
  );
}

/** A spreadsheet's times have no zone, and the library gives them as UTC. */
function textOfCell(cell: unknown): string {
  if (!(cell instanceof Date)) return String(cell ?? '').trim();
  return new Date(Math.round(cell.getTime() / 1000) * 1000).toISOString().slice(0, 19).replace('T', ' ');
}

async function readSheets(bytes: Buffer, source: string): Promise<Table[]> {
  const { default: readExcelFile } = await import('read-excel-file/node');
  try {
    const { files } = await openZip(bytes, MAX_SHEET_PARTS);
    if (files.reduce((sum, { size }) => sum + size, 0) > 4 * MAX_MB * MB) throw new Error('it is too large');
    const sheets = await readExcelFile(bytes);
    return sheets.map(({ data }) => data.map((row) => row.map(textOfCell)));
  } catch (error) {
    throw new InputError(
      `${source} cannot be read as a spreadsheet: ${messageOf(error)}. Save it again, or as "CSV UTF-8".`,
    );
  }
}

/** A class list as a spreadsheet saves it, or a plain list of names. */
export function parseTable(text: string, source: string): Table {
  const options = { relax_column_count: true, relax_quotes: true, record_delimiter: ['\r\n', '\n', '\r'] };
  const failures: unknown[] = [];
  const tables = DELIMITERS.flatMap((delimiter) => {
    try {
      return [parse(text, { ...options, delimiter }).map((row) => row.map((cell) => cell.trim()))];
    } catch (error) {
      // Quotes that are right for one delimiter may be wrong for another.
      failures.push(error);
      return [];
    }
  });
  if (tables.length === 0) throw new InputError(`${source}: ${messageOf(failures[0])}. Save it again as CSV.`);
  return headed(tables, source);
}

/** Of several sheets, or readings of one text, the one with the best heading. What stands above that is dropped. */
function headed(tables: readonly Table[], source: string): Table {
  const filled = tables.map((rows) => rows.filter((row) => row.some(Boolean)));
  const candidates = filled.flatMap((rows) => rows.slice(0, MAX_TITLE_ROWS).map((_, start) => rows.slice(start)));
  const merit = (table: Table): number => headingCount(table[0]) + (isMoodleWorksheet(table) ? 2 : 0);
  const best = candidates.reduce<Table | undefined>(
    (most, table) => (merit(table) > (most ? merit(most) : 0) ? table : most),
    undefined,
  );
  if (best) return best;
  const names = (filled[0] ?? []).map((row) => row.filter(Boolean).join(', '));
  if (names.some((name) => /[;\t@|]|,.*,|,\s*\d|\d\s*,/.test(name)))
    throw new InputError(`${source} has no heading that we know. Start it with a line such as: name,id,email`);
  return [['name'], ...names.map((name) => [name])];
}
