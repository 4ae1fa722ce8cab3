import type { FromSchema } from 'json-schema-to-ts';
import { COURSE_SYSTEMS } from '../core/options.ts';
import { fingerprint } from '../platform/hash.ts';
import type { IdKind } from '../results/report-schema.ts';
import type { Id } from './roster/roster.ts';

export const senderSchema = {
  type: 'object',
  description: 'Who a download says that a submission is from.',
  additionalProperties: false,
  required: ['name'],
  properties: {
    name: { type: 'string' },
    system: { enum: COURSE_SYSTEMS },
    id: { type: 'string' },
    email: { type: 'string' },
    group: { type: 'string' },
    section: { type: 'string' },
    isAnonymous: { type: 'boolean' },
  },
} as const;

export type Sender = FromSchema<typeof senderSchema>;
export type SystemName = (typeof COURSE_SYSTEMS)[number];

const MAX_KEY_LENGTH = 40;
const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)$/i;

const KIND_OF_ID: Readonly<Record<SystemName, IdKind>> = {
  canvas: 'canvas',
  moodle: 'moodle',
  blackboard: 'login',
  brightspace: 'brightspace',
  gradescope: 'number',
};

/** Moodle's names do not say whether their number is a participant's or a group's. */
export function idOf({ system, id, isAnonymous }: Sender, hasMoodleTeams: boolean): Id | undefined {
  if (id === undefined) return undefined;
  if (system === 'moodle' && hasMoodleTeams) return { kind: 'moodle-group', value: id };
  return { kind: isAnonymous ? 'canvas-anonymous' : system ? KIND_OF_ID[system] : 'number', value: id };
}

/** Equal for the same sender in any download. */
export function identityOf(sender: Sender): string {
  const { system, id, email, section } = sender;
  // On Gradescope, students may type their own number.
  const unique = system === 'gradescope' ? (email?.toLowerCase() ?? keyOf(sender)) : system && id;
  return JSON.stringify([system ?? section ?? '', unique ?? sender.name.normalize()]);
}

type Named = Pick<Sender, 'name' | 'id' | 'email'>;

/** A file name that depends on no one else in the class. */
export function keyOf(sender: Named): string {
  const { name, id, email } = sender;
  const full = [name, id === name ? undefined : id].filter(Boolean).join('_').normalize();
  const safe = [...full.replace(/[^\p{L}\p{M}\p{N}_-]+/gu, '_').replace(/^-/, '_')].slice(0, MAX_KEY_LENGTH).join('');
  const isFaithful = safe === full.replaceAll(' ', '_') && safe !== '' && !WINDOWS_DEVICE.test(safe) && (id || !email);
  return isFaithful ? safe : `${safe}_${fingerprint(JSON.stringify([name.normalize(), id, email])).slice(0, 6)}`;
}

/** Gives out keys that differ even where a file system ignores case. */
export function keyMaker(taken: readonly string[]): (sender: Named) => string {
  const used = new Set(taken.map((key) => key.toLowerCase()));
  return (sender) => {
    const base = keyOf(sender);
    let key = base;
    for (let number = 2; used.has(key.toLowerCase()); number++) key = `${base}_${number}`;
    used.add(key.toLowerCase());
    return key;
  };
}
