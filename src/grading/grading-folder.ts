import { existsSync, readdirSync } from 'node:fs';
import { mkdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { lock } from 'proper-lockfile';
import { codeOf, InputError, JudgeError } from '../core/errors.ts';
import type { LimitOptions } from '../core/options.ts';
import type { Judgement } from '../judge/judge.ts';
import {
  causeOf,
  type FileEntry,
  filesFingerprint,
  readOwnJson,
  unwritable,
  writeEntries,
  writeWhole,
} from '../platform/files.ts';
import { openReport } from '../results/report.ts';
import type { Report, StoredReport, Student } from '../results/report-schema.ts';
import type { RosterEntry } from './roster.ts';

const RECORD = 'grading.json';
export const REPORT_FILE = 'report.json';
const LOCK = '.lock';
const STAMP = '.fingerprint';
/** A lock that has not been touched for this long was left by a run that was killed. */
const STALE_MS = 3000;

/** With the problem, the tests and the submissions beside it, this is all that an appeal needs. */
export interface GradingRecord extends LimitOptions {
  readonly formatVersion: 1;
  readonly problem: string;
  readonly seed: string;
  /** Seeds that the instructor has replaced. */
  readonly earlierSeeds: readonly string[];
  readonly roster?: readonly RosterEntry[];
  /** The entry points that the instructor chose, by student key. */
  readonly entries: Readonly<Record<string, string>>;
}

export function entryOf({ entries }: GradingRecord, { key }: Student): string | undefined {
  return Object.hasOwn(entries, key) ? entries[key] : undefined;
}

/** The folder that `grade` writes. Every file appears whole or not at all, so a run can stop anywhere. */
export class GradingFolder {
  readonly path: string;

  constructor(path: string) {
    this.path = path;
  }

  /** Undefined for a new or empty folder. Throws if the folder is not one of ours. */
  readRecord(): GradingRecord | undefined {
    const record = readOwnJson<GradingRecord>(join(this.path, RECORD));
    if (record?.formatVersion === 1 && typeof record.seed === 'string') return record;
    if (Number(record?.formatVersion) > 1)
      throw new InputError(`${this.path} was written by a newer tilejudge. Upgrade to open it.`);
    let names: string[];
    try {
      names = existsSync(this.path) ? readdirSync(this.path) : [];
    } catch (error) {
      throw unwritable(this.path, error);
    }
    // A first run may have been killed before its record was in place.
    const foreign = names.filter((name) => name !== LOCK && name !== '.DS_Store' && !/^grading\.json\.\d+$/.test(name));
    if (foreign.length === 0) return undefined;
    throw new InputError(
      `${this.path} is not a grading folder, and holds other files, such as ${foreign[0]}. Name a new or empty folder.`,
    );
  }

  /** Runs `work` while no other run can use the folder. */
  async whileLocked<T>(work: () => Promise<T>): Promise<T> {
    this.readRecord();
    const retries = { retries: 18, factor: 1, minTimeout: 250 };
    const release = await mkdir(this.path, { recursive: true, mode: 0o700 })
      .then(() =>
        lock(this.path, {
          lockfilePath: join(this.path, LOCK),
          stale: STALE_MS,
          update: 1000,
          retries,
          onCompromised: () => undefined,
        }),
      )
      .catch((error: unknown) => {
        if (codeOf(error) === 'ELOCKED')
          throw new InputError(
            (option) => `Another run is using ${this.path}. Wait for it, or choose another ${option('out')}.`,
          );
        throw codeOf(error) === 'ENOSPC' ? this.failure('', error) : unwritable(this.path, error);
      });
    return work().finally(() => release().catch(() => undefined));
  }

  read<T>(name: string): T | undefined {
    return readOwnJson<T>(join(this.path, name));
  }

  async write(name: string, content: string | Uint8Array, durable = false): Promise<void> {
    await writeWhole(join(this.path, name), Buffer.from(content), durable).catch((error: unknown) => {
      throw this.failure(name, error);
    });
  }

  writeRecord(record: GradingRecord): Promise<void> {
    return this.write(RECORD, `${JSON.stringify(record, null, 2)}\n`, true);
  }

  readReport(): Report | undefined {
    const stored = this.read<StoredReport>(REPORT_FILE);
    return stored && openReport(stored);
  }

  readJudgement(key: string): Judgement | undefined {
    return this.read(`results/${key}.json`);
  }

  writeJudgement(key: string, judgement: Judgement): Promise<void> {
    return this.write(`results/${key}.json`, JSON.stringify(judgement));
  }

  submissionPath(studentKey: string): string {
    return join(this.path, 'submissions', studentKey);
  }

  /** Keeps a copy of what was graded. The stamp goes last, so a copy that was cut short is made again. */
  async keepSubmission(studentKey: string, files: readonly FileEntry[]): Promise<void> {
    const folder = this.submissionPath(studentKey);
    const stamp = filesFingerprint(files);
    if ((await readFile(join(folder, STAMP), 'utf8').catch(() => '')) === stamp) return;
    await rm(folder, { recursive: true, force: true });
    await writeEntries(folder, [...files, { path: STAMP, content: Buffer.from(stamp) }]).catch((error: unknown) => {
      throw this.failure(`submissions/${studentKey}`, error);
    });
  }

  private failure(name: string, error: unknown): JudgeError {
    return new JudgeError(
      `Cannot write ${join(this.path, name)}: ${causeOf(error)}. Put that right, and the same command goes on from here.`,
    );
  }
}
