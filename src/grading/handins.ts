import { basename } from 'node:path/posix';
import { diagnostic } from '../core/diagnostics.ts';
import type { ListedFile } from '../platform/archive.ts';
import { byPath, MB } from '../platform/files.ts';
import { fingerprint } from '../platform/hash.ts';
import type { LeftOut } from '../results/report-schema.ts';
import { MAX_SUBMISSION_MB } from '../submission/intake.ts';
import { withoutLitter } from '../submission/litter.ts';
import type { SentFile } from './download/sent-file.ts';
import type { StoredHandin } from './folder/record-schema.ts';
import { identityOf, keyMaker, keyOf } from './sender.ts';

/** A hand-in of the class, with its files if they are in this run's download and not in the grading folder. */
export interface Handin extends StoredHandin {
  readonly files?: readonly ListedFile[];
}

/** Two files of one name are both kept, unless one is known to replace the other. */
function filesOf(sent: readonly SentFile[]): ListedFile[] {
  const merged = new Map<string, ListedFile>();
  for (const [index, { file, isSentAgain }] of sent.entries()) {
    if (!file) continue;
    const path = merged.has(file.path) && !isSentAgain ? `${index + 1}/${file.path}` : file.path;
    merged.set(path, { ...file, path });
  }
  return withoutLitter([...merged.values()]);
}

/** The latest comes first, as it is the one that is kept of two with one name. */
function attachmentsOf(sent: readonly SentFile[]): Handin['attachments'] {
  return sent.flatMap(({ source, file }) => (file ? { name: basename(source), path: file.path } : [])).reverse();
}

function lastAttempt(sent: readonly SentFile[]): Omit<Handin, 'key' | 'identity'> & { files: ListedFile[] } {
  const attempts = [...new Set(sent.flatMap(({ attempt }) => attempt ?? []))];
  const latest = attempts.reduce((most, attempt) => Math.max(most, attempt), Number.NEGATIVE_INFINITY);
  // What lies beside folders of attempts may belong to any of them.
  const last = sent.filter(({ attempt }) => attempt === undefined || attempt === latest || Number.isNaN(latest));
  return {
    sender: last[0].sender,
    files: filesOf(last),
    late: last.some(({ late }) => late) || undefined,
    submittedAt: last[0].submittedAt,
    attachments: last[0].sender.system === 'canvas' ? attachmentsOf(last) : undefined,
    attempts: attempts.length > 1 ? attempts.length : undefined,
    sentAt: (last[0].isTimed && latest) || undefined,
    diagnostics: [
      ...(last.some(({ isSentAgain }) => isSentAgain) ? [diagnostic('sent-twice', {})] : []),
      ...(Number.isNaN(latest) ? [diagnostic('unordered-attempts', {})] : []),
    ],
  };
}

async function fingerprintOf(files: readonly ListedFile[]): Promise<string> {
  const isRead = files.reduce((sum, { size }) => sum + size, 0) <= MAX_SUBMISSION_MB * MB;
  const parts: unknown[] = [];
  for (const { path, size, isLink, read } of files.toSorted(byPath))
    parts.push([path, size, isRead && !isLink && (await read().then(fingerprint, () => ''))]);
  return fingerprint(parts);
}

function versionOf({ origin, contents }: Pick<Handin, 'origin' | 'contents'>): string {
  return `${origin} ${contents}`;
}

/** Running the first command again must not undo a late file that was graded since. */
function whyIgnored(old: Handin, fresh: Omit<Handin, 'key' | 'identity'>): LeftOut['reason'] | undefined {
  if ((fresh.sentAt ?? Number.POSITIVE_INFINITY) < (old.sentAt ?? 0)) return 'older';
  if (old.replaced?.includes(versionOf(fresh))) return 'replaced';
  return fresh.files?.length === 0 && old.hasFiles ? 'empty' : undefined;
}

/** Adds a download to the class. It replaces what its own senders sent before, and touches nobody else. */
export async function merge(
  earlier: readonly Handin[],
  sent: readonly SentFile[],
  origin: string | undefined,
): Promise<{ handins: Handin[]; leftOut: LeftOut[] }> {
  const byIdentity = new Map(earlier.map((handin) => [handin.identity, handin]));
  const newKey = keyMaker(earlier.map(({ key }) => key));
  const leftOut: LeftOut[] = [];
  const bySender = [...Map.groupBy(sent, ({ sender }) => identityOf(sender))].sort(([a], [b]) => (a < b ? -1 : 1));
  for (const [identity, own] of bySender) {
    const attempt = lastAttempt(own);
    const fresh = {
      ...attempt,
      origin,
      contents: await fingerprintOf(attempt.files),
      hasFiles: attempt.files.length > 0,
    };
    // A folder of format version 1 knows a sender only by their key.
    const old = byIdentity.get(identity) ?? byIdentity.get(keyOf(fresh.sender));
    const reason = old && whyIgnored(old, fresh);
    if (reason || old?.isRemoved) leftOut.push({ path: own[0].source, reason: reason ?? 'removed' });
    if (reason) continue;
    if (old) byIdentity.delete(old.identity);
    const { key = newKey(fresh.sender), entry, match, isRemoved, replaced = [] } = old ?? {};
    // A change in the same input is an edit, which may well be taken back.
    const isReplacing = old?.origin !== undefined && old.origin !== origin && old.contents !== fresh.contents;
    byIdentity.set(identity, {
      ...fresh,
      identity,
      key,
      entry,
      match,
      isRemoved,
      replaced: isReplacing ? [...replaced, versionOf(old)] : replaced,
    });
  }
  return { handins: [...byIdentity.values()], leftOut };
}
