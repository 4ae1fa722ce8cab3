import { existsSync, readdirSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { lock } from 'proper-lockfile';
import { codeOf, InputError, JudgeError } from '../../core/errors.ts';
import { causeOf, readOwnJson, unwritable, writeWhole } from '../../platform/files.ts';
import { toJson } from '../../report/json.ts';
import { openReport } from '../../results/report.ts';
import { validateReport } from '../../results/report.validator.ts';
import type { Report } from '../../results/report-schema.ts';
import { keptKeyOf, keptPath } from './kept-files.ts';
import { migrate, type RecordVersion1 } from './migrate.ts';
import { validateRecord } from './record.validator.ts';
import { emptyRecord, type GradingRecord } from './record-schema.ts';
import { finishCommits, isTransactionName, Transaction } from './transaction.ts';

const RECORD = 'grading.json';
/** The record cannot be made again, so there are two. */
const SPARE_RECORD = '.grading.json';
export const REPORT_FILE = 'report.json';
const LOCK = '.lock';
/** A lock that has not been touched for this long was left by a run that was killed or suspended. */
const STALE_MS = 3000;

/** The folder that `grade` writes. A run changes it through one transaction. */
export class GradingFolder {
  readonly path: string;
  /** What was found damaged, and what was done about it. */
  readonly repairs = new Set<string>();

  constructor(path: string) {
    this.path = path;
  }

  pathOf(name: string): string {
    return join(this.path, name);
  }

  read<T>(name: string): T | undefined {
    return readOwnJson<T>(this.pathOf(name));
  }

  has(name: string): boolean {
    return existsSync(this.pathOf(name));
  }

  /** Undefined if there is none, or it is damaged. */
  readReport(): Report | undefined {
    const stored = this.read(REPORT_FILE);
    return validateReport(stored) ? openReport(stored) : undefined;
  }

  /** Undefined for a new or empty folder. Throws if the folder is not one of ours, or cannot be mended. */
  readRecord(): GradingRecord | undefined {
    const stored = this.read<{ formatVersion?: number }>(RECORD);
    if (Number(stored?.formatVersion) > 2)
      throw new InputError(`${this.path} was written by a newer tilejudge. Upgrade to open it.`);
    if (validateRecord(stored)) return stored;
    const hasFiles = (key: string): boolean => this.has(keptPath(key));
    if (stored?.formatVersion === 1 && 'seed' in stored) {
      const report = this.readReport();
      if (!report && this.has(REPORT_FILE))
        this.repairs.add(`${REPORT_FILE} was damaged, and was the only list of the class. Give the whole class again.`);
      return migrate(stored as RecordVersion1, report, hasFiles);
    }
    const spare = this.read(SPARE_RECORD);
    if (validateRecord(spare)) {
      this.repairs.add(`${RECORD} was damaged or missing, and was restored from its copy.`);
      return spare;
    }
    const report = this.readReport();
    if (!report?.submissions[0]?.student) return this.checkEmpty();
    if (!this.has(RECORD)) {
      this.repairs.add(
        `${RECORD} was missing. The seed and the students were taken from ${REPORT_FILE}, but not the settings, the roster or your decisions.`,
      );
      const submissions = report.submissions.filter((result) => hasFiles(keptKeyOf(result)));
      return migrate(report, { ...report, submissions }, hasFiles);
    }
    throw new InputError(
      `${join(this.path, RECORD)} is damaged. Restore it from a backup. Or delete that one file, and grade again with your ` +
        `roster and settings: the seed and the students are then taken from ${REPORT_FILE}.`,
    );
  }

  /** Runs `work` while no other run can use the folder. Its changes take effect together, when it has ended well. */
  async change<T>(work: (transaction: Transaction) => Promise<T>): Promise<T> {
    await finishCommits(this.path);
    this.readRecord();
    const release = await this.lock();
    let transaction: Transaction | undefined;
    try {
      transaction = await Transaction.begin(this.path);
      const result = await work(transaction);
      await transaction.commit();
      return result;
    } catch (error) {
      if (!(error as NodeJS.ErrnoException).syscall) throw error;
      transaction?.checkCurrent();
      throw this.writeFailure(error);
    } finally {
      await transaction?.abandon();
      await release().catch(() => undefined);
    }
  }

  /** For what is true whether or not the run commits. It appears whole or not at all. */
  async writeNow(name: string, content: string, isDurable = false): Promise<void> {
    await writeWhole(this.pathOf(name), content, isDurable).catch((error: unknown) => {
      throw this.writeFailure(error);
    });
  }

  /** A first run that is cut short must go on with the same seed. */
  keepSeed(problem: string, seed: string): Promise<void> {
    return this.writeNow(RECORD, toJson(emptyRecord(problem, seed), 2), true);
  }

  async writeRecord(transaction: Transaction, record: GradingRecord): Promise<void> {
    for (const name of [RECORD, SPARE_RECORD]) await transaction.write(name, toJson(record, 2), true);
  }

  private checkEmpty(): undefined {
    let names: string[];
    try {
      names = existsSync(this.path) ? readdirSync(this.path) : [];
    } catch (error) {
      throw unwritable(this.path, error);
    }
    if (names.includes(RECORD) || names.includes(SPARE_RECORD))
      throw new InputError(
        `${join(this.path, RECORD)} is damaged, and no other file holds the seed. Restore it from a backup.`,
      );
    // A first run may have been killed before its record was in place.
    const isOurs = (name: string): boolean =>
      [LOCK, '.DS_Store'].includes(name) || isTransactionName(name) || /^grading\.json\.\d+$/.test(name);
    const foreign = names.find((name) => !isOurs(name));
    if (foreign === undefined) return undefined;
    throw new InputError(
      `${this.path} is not a grading folder, and holds other files, such as ${foreign}. Name a new or empty folder.`,
    );
  }

  private async lock(): Promise<() => Promise<void>> {
    try {
      await mkdir(this.path, { recursive: true, mode: 0o700 });
      return await lock(this.path, {
        lockfilePath: join(this.path, LOCK),
        stale: STALE_MS,
        update: 1000,
        retries: { retries: 18, factor: 1, minTimeout: 250 },
        // The transaction notices a takeover.
        onCompromised: () => undefined,
      });
    } catch (error) {
      if (codeOf(error) === 'ELOCKED') throw new InputError(`Another run is using ${this.path}. Wait for it to end.`);
      throw codeOf(error) === 'ENOSPC' ? this.writeFailure(error) : unwritable(this.path, error);
    }
  }

  private writeFailure(error: unknown): JudgeError {
    return new JudgeError(
      `Cannot write in ${this.path}: ${causeOf(error)}. Put that right, and the same command goes on from here.`,
    );
  }
}
