/**
 * Changes a folder wholly or not at all.
 *
 * A run writes its new files under `.run-ID/`, and commits by renaming that to `.commit-ID/`. The files are then moved
 * into place, and whoever opens the folder next finishes that if need be. A new run first takes away every other
 * `.run-ID/`, so a run that was suspended has nothing left to commit. Each move is a rename out of or into
 * `.commit-ID/`, so it cannot happen twice, however late a process wakes up.
 */
import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { codeOf, JudgeError } from '../../core/errors.ts';
import { type FileEntry, isFolder, readOwnJson, writeEntries } from '../../platform/files.ts';

const RUN = '.run-';
const COMMIT = '.commit-';
const DISCARDED = '.discarded-';
/** It is made once, at the start, and so is missing from a folder that later writes have made again. */
const TOKEN = 'token';
const PLAN = 'plan.json';

interface Plan {
  /** Files, and folders that replace the old ones whole. */
  readonly written: string[];
  readonly removed: string[];
}

export function isTransactionName(name: string): boolean {
  return [RUN, COMMIT, DISCARDED].some((prefix) => name.startsWith(prefix));
}

function namesIn(root: string, prefix: string): string[] {
  return isFolder(root) ? readdirSync(root).filter((name) => name.startsWith(prefix)) : [];
}

/** Nothing happens if another process has done it already. */
async function move(from: string, to: string): Promise<void> {
  await rename(from, to).catch((error: unknown) => {
    if (codeOf(error) !== 'ENOENT') throw error;
  });
}

async function discard(root: string, name: string): Promise<void> {
  const discarded = join(root, DISCARDED + randomUUID());
  await move(join(root, name), discarded);
  await rm(discarded, { recursive: true, force: true });
}

export async function finishCommits(root: string): Promise<void> {
  for (const name of namesIn(root, COMMIT)) {
    const commit = join(root, name);
    const { written = [], removed = [] } = readOwnJson<Plan>(join(commit, PLAN)) ?? {};
    const setAside = (path: string): Promise<void> => move(join(root, path), join(commit, randomUUID()));
    for (const path of removed) await setAside(path);
    for (const path of written) {
      const staged = join(commit, 'files', path);
      if (isFolder(staged)) await setAside(path);
      await mkdir(dirname(join(root, path)), { recursive: true });
      await move(staged, join(root, path));
    }
    await discard(root, name);
  }
}

export class Transaction {
  private readonly root: string;
  private readonly id = randomUUID();
  private readonly plan: Plan = { written: [], removed: [] };

  private constructor(root: string) {
    this.root = root;
  }

  /** The caller holds the folder's lock. */
  static async begin(root: string): Promise<Transaction> {
    for (const name of [...namesIn(root, RUN), ...namesIn(root, DISCARDED)]) await discard(root, name);
    await finishCommits(root);
    const transaction = new Transaction(root);
    await mkdir(transaction.staging);
    await writeFile(join(transaction.staging, TOKEN), '');
    return transaction;
  }

  /** Throws if a later run has taken the folder over. */
  checkCurrent(): void {
    if (existsSync(join(this.staging, TOKEN))) return;
    throw new JudgeError(
      `Another run took over ${this.root} while this one was suspended, so this one changed nothing. Run it again if need be.`,
    );
  }

  /** Where a file or folder can be read, as it will be after the commit. */
  pathOf(path: string): string {
    const staged = join(this.staging, 'files', path);
    return existsSync(staged) ? staged : join(this.root, path);
  }

  /** `isDurable`: it must survive a power cut, since it cannot be made again. */
  async write(path: string, content: string | Uint8Array, isDurable = false): Promise<void> {
    const staged = join(this.staging, 'files', path);
    await mkdir(dirname(staged), { recursive: true });
    await writeFile(staged, content, { flush: isDurable });
    this.plan.written.push(path);
  }

  async writeFolder(path: string, files: readonly FileEntry[]): Promise<void> {
    await writeEntries(join(this.staging, 'files', path), files);
    this.plan.written.push(path);
  }

  remove(path: string): void {
    this.plan.removed.push(path);
  }

  async commit(): Promise<void> {
    this.checkCurrent();
    await writeFile(join(this.staging, PLAN), JSON.stringify(this.plan), { flush: true });
    await rename(this.staging, join(this.root, COMMIT + this.id));
    await finishCommits(this.root);
  }

  /** After a commit there is nothing left to drop. */
  async abandon(): Promise<void> {
    await discard(this.root, RUN + this.id).catch(() => undefined);
  }

  private get staging(): string {
    return join(this.root, RUN + this.id);
  }
}
