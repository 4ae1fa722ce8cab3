import { parse as parseYaml } from 'yaml';
import { InputError, messageOf } from '../../core/errors.ts';
import type { ListedFile } from '../../platform/archive.ts';
import { decodeText, MB } from '../../platform/files.ts';
import type { Sender } from '../sender.ts';
import { type CourseSystem, sentAs } from './sent-file.ts';

const GRADESCOPE_INDEX = 'submission_metadata.yml';
const MAX_INDEX_BYTES = 256 * MB;

type Index = Record<string, { ':submitters'?: Record<string, unknown>[]; ':created_at'?: unknown } | undefined>;

async function readIndex(file: ListedFile): Promise<Index> {
  try {
    if (file.size > MAX_INDEX_BYTES) throw new Error('it is too large');
    // Read as plain strings, so that an id keeps its leading zeros.
    const options = { schema: 'failsafe', logLevel: 'error', uniqueKeys: false, maxAliasCount: 100_000 } as const;
    return parseYaml(decodeText(await file.read()), options) ?? {};
  } catch (error) {
    throw new InputError(
      `${GRADESCOPE_INDEX} cannot be read: ${messageOf(error).split('\n')[0]} Download the submissions again.`,
    );
  }
}

function text(value: unknown): string | undefined {
  return typeof value === 'string' && value !== '' ? value : undefined;
}

function sendersOf(index: Index, folder: string): Sender[] {
  const submitters = index[folder]?.[':submitters'];
  const members = Array.isArray(submitters) && submitters.length > 0 ? submitters : [{}];
  return members.map((fields) => ({
    name: text(fields?.[':name']) ?? folder,
    system: 'gradescope',
    id: text(fields?.[':sid']),
    email: text(fields?.[':email']),
    group: members.length > 1 ? folder : undefined,
  }));
}

/** Its folders are `submission_ID`, and an index names their owners. */
export const GRADESCOPE: CourseSystem = {
  isNamed: (path) => path === GRADESCOPE_INDEX,
  async read(files) {
    const indexFile = files.find(({ path }) => path === GRADESCOPE_INDEX);
    if (!indexFile) return [];
    const index = await readIndex(indexFile);
    return files.flatMap((file) => {
      const [, folder, number, fileName] = /^(submission_(\d+))\/(.*)$/s.exec(file.path) ?? [];
      const senders = folder ? sendersOf(index, folder) : [];
      const submittedAt = text(index[folder]?.[':created_at']);
      return senders.map((sender) => ({ sender, submittedAt, attempt: Number(number), ...sentAs(file, fileName) }));
    });
  },
};
